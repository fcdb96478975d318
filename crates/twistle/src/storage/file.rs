//! A table as a file of little-endian 64-bit words.
//!
//! The header holds [`MAGIC`], the version of the table's kind, its size, its kind and key as text,
//! its shape, zeros, and the XXH3 hash of all those. The table follows, and then the [`Checksums`]
//! of its blocks.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::checksums::{BLOCK_WORDS, Checksums, WRONG, hash};
use super::mapping::Source;
use super::{Failure, TableId, TableSpec, Words};
use crate::runtime::{Job, share};

/// Its last byte is the version of this layout. Files with another count as stale.
const MAGIC: u64 = u64::from_le_bytes(*b"twistle3");
const NAME_WORDS: usize = 4;
const IDENTITY_WORDS: usize = 3 + NAME_WORDS;
/// The blocks then start at multiples of their size.
const HEADER_WORDS: usize = 1024;
const HEADER_BYTES: u64 = 8 * HEADER_WORDS as u64;
/// Threads read chunks side by side.
const CHUNK_WORDS: usize = 1 << 18;

/// What a file must say of itself.
#[derive(Clone, Copy)]
pub(super) struct Identity<'a> {
    pub name: &'a str,
    pub version: u64,
    pub bytes: u64,
}

impl Identity<'_> {
    fn words(self) -> Vec<u64> {
        let mut name = self.name.as_bytes().to_vec();
        name.resize(8 * NAME_WORDS, 0);
        let name = name.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        [MAGIC, self.version, self.bytes].into_iter().chain(name).collect()
    }
}

fn identity_words(id: TableId) -> Vec<u64> {
    Identity { name: &id.to_string(), version: id.kind.version(), bytes: id.bytes }.words()
}

pub(super) fn has_old_header(path: &Path) -> bool {
    let mut magic = [0];
    let is_read = File::open(path).and_then(|file| read_words(&file, 0, &mut magic)).is_ok();
    is_read && magic[0] != MAGIC && magic[0] << 8 == MAGIC << 8
}

pub(super) fn write<S: TableSpec>(
    spec: S,
    table: &S::Table,
    path: &Path,
    job: &Job,
) -> Result<(), Failure> {
    let (shape, words) = S::parts(table);
    let mut unwritten = [identity_words(spec.id()), shape].concat();
    assert!(unwritten.len() < HEADER_WORDS);
    unwritten.resize(HEADER_WORDS - 1, 0);
    let checksums = Checksums { header: hash(&unwritten) };
    unwritten.push(checksums.header);
    unwritten.iter_mut().for_each(|word| *word = word.to_le());
    let mut file = File::create(path)?;
    // Writes that start at multiples of a chunk let Linux keep the file on huge pages, for `map`.
    let mut append = |words: &[u64]| {
        unwritten.extend(words.iter().map(|word| word.to_le()));
        let whole = unwritten.len() / CHUNK_WORDS * CHUNK_WORDS;
        file.write_all(bytemuck::cast_slice(unwritten.drain(..whole).as_slice()))
    };
    for (index, chunk) in words.chunks(CHUNK_WORDS).enumerate() {
        append(chunk)?;
        job.report((index * CHUNK_WORDS) as u64, words.len() as u64)?;
    }
    for (index, chunk) in words.chunks(CHUNK_WORDS).enumerate() {
        append(&Vec::from_iter(checksums.of_all(index * CHUNK_WORDS / BLOCK_WORDS, chunk)))?;
        job.check()?;
    }
    Ok(file.write_all(bytemuck::cast_slice(&unwritten))?)
}

/// Reads a table, and verifies all of it.
pub(super) fn read<S: TableSpec>(spec: S, path: &Path, job: &Job) -> Result<S::Table, Failure> {
    let stored = Stored::of(spec.id(), path)?;
    let mut words = Words::zeroed(stored.bytes).map_err(Failure::NoMemory)?;
    let chunks = words.chunks_mut(CHUNK_WORDS).enumerate();
    share(job.threads, chunks, |(index, chunk)| stored.read_chunk(index, chunk, job))?;
    stored.assemble(spec, words)
}

/// Returns whether the file is in memory, and can be mapped from there.
pub(super) fn maps_at_once(id: TableId, path: &Path) -> bool {
    Source::is_in_memory(path) && Stored::of(id, path).is_ok_and(|it| it.mapped().is_some())
}

/// When the blocks of a mapped table are verified.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verification {
    Now,
    /// By [`Words::verify`].
    OnFirstUse,
}

/// As [`read`], but if it can, it leaves the words where the system keeps the file.
pub(super) fn map<S: TableSpec>(
    spec: S,
    path: &Path,
    verification: Verification,
    job: &Job,
) -> Result<S::Table, Failure> {
    let stored = Stored::of(spec.id(), path)?;
    let Some(mut words) = stored.mapped() else { return read(spec, path, job) };
    if verification == Verification::Now {
        words.verify_all(job)?;
    }
    stored.assemble(spec, words)
}

/// Verifies a table without keeping it in memory.
pub(super) fn check(path: &Path, identity: Identity, job: &Job) -> Result<(), Failure> {
    let stored = Stored::open(path, &identity.words(), identity.bytes)?;
    let mut buffer = vec![0; CHUNK_WORDS];
    for (index, start) in (0..stored.bytes / 8).step_by(CHUNK_WORDS).enumerate() {
        let words = (stored.bytes / 8 - start).min(CHUNK_WORDS as u64) as usize;
        stored.read_chunk(index, &mut buffer[..words], job)?;
    }
    Ok(())
}

/// A file with the right length and header, whose blocks are not yet verified.
struct Stored<'a> {
    path: &'a Path,
    bytes: u64,
    header: [u64; HEADER_WORDS],
    checksums: Checksums,
}

impl<'a> Stored<'a> {
    fn of(id: TableId, path: &'a Path) -> Result<Self, Failure> {
        Self::open(path, &identity_words(id), id.bytes)
    }

    fn open(path: &'a Path, identity: &[u64], bytes: u64) -> Result<Self, Failure> {
        if path.metadata()?.len() != HEADER_BYTES + bytes + Checksums::bytes(bytes) {
            return Err(Failure::Damaged("it has the wrong length"));
        }
        let mut header = [0; HEADER_WORDS];
        read_words(&File::open(path)?, 0, &mut header)?;
        if header[..IDENTITY_WORDS] != *identity {
            return Err(Failure::Damaged("its header is that of another table"));
        }
        let [ref fields @ .., checksum] = header;
        if hash(fields) != checksum {
            return Err(WRONG);
        }
        Ok(Self { path, bytes, header, checksums: Checksums { header: checksum } })
    }

    fn mapped(&self) -> Option<Words> {
        Words::mapped(self.path, HEADER_BYTES, self.bytes, self.checksums)
    }

    fn read_chunk(&self, index: usize, chunk: &mut [u64], job: &Job) -> Result<(), Failure> {
        let start = 8 * (index * CHUNK_WORDS) as u64;
        job.report(start, self.bytes)?;
        let mut stored = vec![0; chunk.len().div_ceil(BLOCK_WORDS)];
        // A handle of its own lets each thread seek, on every platform.
        let file = File::open(self.path)?;
        for (at, words) in
            [(start, &mut *chunk), (self.bytes + Checksums::bytes(start), &mut stored)]
        {
            let offset = HEADER_BYTES + at;
            for byte in [offset, offset + size_of_val(words) as u64 - 1] {
                _ = Source::fetch(&file, byte);
            }
            read_words(&file, offset, words)?;
        }
        let found = self.checksums.of_all(index * CHUNK_WORDS / BLOCK_WORDS, chunk);
        if found.eq(stored) { Ok(()) } else { Err(WRONG) }
    }

    fn assemble<S: TableSpec>(&self, spec: S, words: Words) -> Result<S::Table, Failure> {
        spec.assemble(&self.header[IDENTITY_WORDS..], words)
            .ok_or(Failure::Damaged("its header makes no sense"))
    }
}

/// Fills `words` from `offset` on.
fn read_words(mut file: &File, offset: u64, words: &mut [u64]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(bytemuck::cast_slice_mut(words))?;
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    Ok(())
}
