//! Memory for a table.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use super::Failure;
use super::checksums::Checksums;
use super::mapping::Source;
use crate::runtime::Job;

/// Words straight from the system or from a file, on huge pages where it has them.
///
/// Reads land all over the table, so on small pages nearly each would also miss the TLB.
#[cfg(any(unix, windows))]
pub(crate) struct Words(memmap2::MmapMut, Option<Box<Source>>);

/// Zeroed words from the heap, where memory cannot be mapped, as in a browser.
#[cfg(not(any(unix, windows)))]
pub(crate) struct Words(Vec<u64>, Option<Box<Source>>);

impl Words {
    #[cfg(any(unix, windows))]
    pub fn zeroed(bytes: u64) -> io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(usize::try_from(bytes).map_err(io::Error::other)?)?;
        // A kernel without huge pages refuses, and the table works all the same.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map, None))
    }

    #[cfg(not(any(unix, windows)))]
    pub fn zeroed(bytes: u64) -> io::Result<Self> {
        let count = usize::try_from(bytes / 8).map_err(io::Error::other)?;
        let mut words = Vec::new();
        words.try_reserve_exact(count)?;
        words.resize(count, 0);
        Ok(Self(words, None))
    }

    /// Returns the words of a file from `offset` on, where mapping them pays. None is verified yet.
    pub(super) fn mapped(path: &Path, offset: u64, bytes: u64, sums: Checksums) -> Option<Self> {
        Source::map(path, offset, bytes, sums).map(|(map, source)| Self(map, Some(source.into())))
    }

    /// Verifies the words at `places`, if they are a file's and that has not been done.
    #[inline(always)]
    pub fn verify(&self, places: &[u64]) {
        if let Some(source) = &self.1 {
            source.verify(self, places);
        }
    }

    pub(super) fn verify_all(&mut self, job: &Job) -> Result<(), Failure> {
        let words = bytemuck::cast_slice(&self.0);
        self.1.as_mut().map_or(Ok(()), |source| source.verify_all(words, job))
    }

    /// Returns whether [`Words::verify`] has nothing to do.
    pub fn is_verified(&self) -> bool {
        self.1.as_deref().is_none_or(Source::is_verified)
    }

    /// Returns whether [`Words::verify`] has found any wrong.
    pub fn is_damaged(&self) -> bool {
        self.1.as_deref().is_some_and(Source::is_damaged)
    }

    /// Returns `false` if the words are damaged, or their file has been written to since it was mapped.
    pub fn is_sound(&self) -> bool {
        !self.is_damaged() && self.1.as_deref().is_none_or(Source::is_unchanged)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
