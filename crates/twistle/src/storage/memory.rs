//! Memory for a table.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

#[cfg(all(target_os = "linux", target_env = "gnu", target_endian = "little"))]
use super::mapping::Source;

/// Elsewhere no file is mapped.
#[cfg(not(all(target_os = "linux", target_env = "gnu", target_endian = "little")))]
enum Source {}

#[cfg(not(all(target_os = "linux", target_env = "gnu", target_endian = "little")))]
impl Source {
    fn map<T>(_: &Path, _: u64, _: u64) -> Option<(T, Self)> {
        None
    }

    fn is_unchanged(&self) -> bool {
        match *self {}
    }
}

/// Words straight from the system or from a file, on huge pages where it has them.
///
/// Reads land all over the table, so on small pages nearly each would also miss the TLB.
#[cfg(any(unix, windows))]
pub(crate) struct Words(memmap2::MmapMut, Option<Source>);

/// Zeroed words from the heap, where memory cannot be mapped, as in a browser.
#[cfg(not(any(unix, windows)))]
pub(crate) struct Words(Vec<u64>, Option<Source>);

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

    /// Returns the words of a file from `offset` on, where mapping them pays.
    pub(super) fn mapped(path: &Path, offset: u64, bytes: u64) -> Option<Self> {
        Source::map(path, offset, bytes).map(|(map, source)| Self(map, Some(source)))
    }

    /// Returns `false` if the words are those of a file that has been written to since.
    pub fn is_unchanged(&self) -> bool {
        self.1.as_ref().is_none_or(Source::is_unchanged)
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
