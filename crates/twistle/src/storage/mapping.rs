//! A table's file in place of its memory. That saves clearing the memory and copying the table.
//!
//! It pays only on huge pages. Small ones take as long to map as to copy, and then each read takes
//! three times as long. So it is for Linux, where newer file systems keep files on huge pages.

use std::fs::File;
use std::path::Path;
use std::time::SystemTime;

use memmap2::{Advice, MmapMut, MmapOptions};

/// A mapped file.
pub(super) struct Source {
    file: File,
    /// As it was at first.
    stamp: (u64, SystemTime),
}

/// Returns a file's length and the time of its last change.
fn stamp(file: &File) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl Source {
    /// Maps the bytes from `offset` on, if the file has them and they come on huge pages.
    pub fn map(path: &Path, offset: u64, bytes: u64) -> Option<(MmapMut, Self)> {
        let file = File::open(path).ok()?;
        let stamp = stamp(&file).filter(|&(len, _)| len >= offset + bytes)?;
        let mut options = MmapOptions::new();
        options.offset(offset).len(bytes.try_into().ok()?);
        // SAFETY: the cache never writes into a finished file, but renames another over it. If some
        // other program does, any bytes are valid words, and `is_unchanged` tells.
        let map = unsafe { options.map_copy(&file) }.ok()?;
        map.advise(Advice::HugePage).ok()?;
        is_on_huge_pages(&map).then_some((map, Self { file, stamp }))
    }

    pub fn is_unchanged(&self) -> bool {
        stamp(&self.file) == Some(self.stamp)
    }
}

/// Reads four bytes from each of eight spans of 2 MiB. Huge pages take one fault for all four.
fn is_on_huge_pages(map: &[u8]) -> bool {
    const PAGE: usize = 2 << 20;
    let pages = map.len() / PAGE;
    let before = page_faults();
    for page in (1..=8).map(|number| number * pages / 9) {
        for quarter in 0..4 {
            std::hint::black_box(map.get(page * PAGE + quarter * PAGE / 4).copied());
        }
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
