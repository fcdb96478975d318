//! A table's file in place of its memory. That saves clearing the memory and copying the table.
//!
//! It pays only on huge pages. Small ones take as long to map as to copy, and then each read takes
//! three times as long. So it is for Linux, where newer file systems keep files on huge pages.

mod first_use;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use memmap2::{Advice, Mmap, MmapMut, MmapOptions, UncheckedAdvice};

use super::Failure;
use super::checksums::{BLOCK_WORDS, Checksums, WRONG};
use crate::runtime::{Job, share};
use first_use::{Blocks, Verifier};

const HUGE_PAGE: usize = 2 << 20;

/// A mapped file.
pub(super) struct Source {
    file: File,
    /// As it was at first.
    stamp: (u64, SystemTime),
    /// The checksums in the file.
    stored: Mmap,
    checksums: Checksums,
    /// There is none once all the blocks are verified.
    verifier: Option<Verifier>,
}

/// Returns a file's length and the time of its last change.
fn stamp(file: &File) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl Source {
    /// Returns whether the system has a file in memory, as 64 of its pages tell. It reads nothing.
    pub fn is_in_memory(path: &Path) -> bool {
        // SAFETY: no byte of it is read.
        let Ok(map) = File::open(path).and_then(|file| unsafe { Mmap::map(&file) }) else {
            return false;
        };
        (0..64).map(|sample| map.len() / 64 * sample / HUGE_PAGE * HUGE_PAGE).all(|at| {
            let (page, mut answer) = (map[at..].as_ptr().cast_mut(), 0);
            // SAFETY: the page is mapped, and the call writes one byte for it.
            unsafe { libc::mincore(page.cast(), 1, &raw mut answer) == 0 && answer & 1 == 1 }
        })
    }

    /// Asks the system to fetch the huge page of a file that has the byte at `offset`. A plain read
    /// would take longer, and leave the file on small pages, where no later process can map it.
    pub fn fetch(file: &File, offset: u64) -> io::Result<()> {
        let start = offset - offset % HUGE_PAGE as u64;
        // SAFETY: no byte of it is read.
        let map = unsafe { MmapOptions::new().offset(start).len(1).map(file)? };
        map.advise(Advice::HugePage).and_then(|()| map.advise(Advice::PopulateRead))
    }

    /// Maps a table from `offset` on, if the file has it and it comes on huge pages.
    pub fn map(
        path: &Path,
        offset: u64,
        bytes: u64,
        checksums: Checksums,
    ) -> Option<(MmapMut, Self)> {
        let (file, end) = (File::open(path).ok()?, offset + bytes);
        let stamp = stamp(&file).filter(|&(len, _)| len == end + Checksums::bytes(bytes))?;
        let len = usize::try_from(bytes).ok()?;
        // SAFETY: the cache never writes into a finished file, but renames another over it. If some
        // other program does, any bytes are valid words, and `is_unchanged` tells.
        let (table, stored) = unsafe {
            let table = MmapOptions::new().offset(offset).len(len).map_copy(&file).ok()?;
            (table, MmapOptions::new().offset(end).map(&file).ok()?)
        };
        table.advise(Advice::HugePage).and(stored.advise(Advice::HugePage)).ok()?;
        let verifier = Some(Verifier::new(stored.len() / 8));
        is_on_huge_pages(&table)
            .then_some((table, Self { file, stamp, stored, checksums, verifier }))
    }

    fn blocks<'a>(&'a self, words: &'a [u64]) -> Blocks<'a> {
        Blocks { words, stored: bytemuck::cast_slice(&self.stored), checksums: self.checksums }
    }

    pub fn verify(&self, words: &[u64], places: &[u64]) {
        if let Some(verifier) = &self.verifier {
            verifier.verify(self.blocks(words), places);
        }
    }

    pub fn verify_all(&mut self, words: &[u64], job: &Job) -> Result<(), Failure> {
        const AT_ONCE: usize = HUGE_PAGE / (8 * BLOCK_WORDS);
        let (blocks, all) = (self.blocks(words), self.stored.len() / 8);
        share(job.threads, (0..all).step_by(AT_ONCE), |first| {
            job.report(first as u64, all as u64)?;
            (first..all)
                .take(AT_ONCE)
                .all(|number| blocks.is_right(number))
                .then_some(())
                .ok_or(WRONG)
        })?;
        self.verifier = None;
        Ok(())
    }

    pub fn is_verified(&self) -> bool {
        self.verifier.is_none()
    }

    pub fn is_damaged(&self) -> bool {
        self.verifier.as_ref().is_some_and(Verifier::is_damaged)
    }

    pub fn is_unchanged(&self) -> bool {
        stamp(&self.file) == Some(self.stamp)
    }
}

/// Reads four bytes from each of eight spans of 2 MiB. Huge pages take one fault for all four.
fn is_on_huge_pages(map: &MmapMut) -> bool {
    let pages = map.len() / HUGE_PAGE;
    let before = page_faults();
    for page in (1..=8).map(|number| number * pages / 9) {
        for quarter in 0..4 {
            std::hint::black_box(map.get(page * HUGE_PAGE + quarter * HUGE_PAGE / 4).copied());
        }
        // The pages would count against the memory cap, beside the table that is in use.
        // SAFETY: nothing has been written to the map, so it reads the same afterwards.
        _ = unsafe { map.unchecked_advise(UncheckedAdvice::DontNeed) };
    }
    pages >= 9 && page_faults() - before <= 12
}

fn page_faults() -> libc::c_long {
    // SAFETY: zeros are a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_THREAD, &raw mut usage);
        usage
    };
    usage.ru_minflt + usage.ru_majflt
}
