//! A table as a file of little-endian 64-bit words.
//!
//! The header holds [`MAGIC`], the version of the table's kind, its size, its kind and key as text,
//! and its shape, padded with zeros. The table follows. The last word is the XXH3 hash of the
//! header followed by the hash of each chunk of the table, so that threads can read and check
//! chunks side by side.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::{Failure, TableId, TableSpec, Words};
use crate::runtime::{Job, share};

const MAGIC: u64 = u64::from_le_bytes(*b"twistle2");
/// Files that start with this name neither their kind nor their key. They count as stale.
const OLD_MAGIC: u64 = u64::from_le_bytes(*b"twistle\0");
const NAME_WORDS: usize = 4;
const IDENTITY_WORDS: usize = 3 + NAME_WORDS;
const HEADER_WORDS: usize = 800;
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
    read_words(path, 0, &mut magic).is_ok() && magic == [OLD_MAGIC]
}

fn checksum(words: &[u64]) -> u64 {
    XxHash3_64::oneshot(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

pub(super) fn write<S: TableSpec>(
    spec: S,
    table: &S::Table,
    path: &Path,
    job: &Job,
) -> Result<(), Failure> {
    let (shape, words) = S::parts(table);
    let bytes = 8 * words.len() as u64;
    let mut summary = [identity_words(spec.id()), shape].concat();
    assert!(summary.len() <= HEADER_WORDS);
    summary.resize(HEADER_WORDS, 0);
    let mut file = File::create(path)?;
    // Writes that start at multiples of a chunk let Linux keep the file on huge pages, for `map`.
    let mut unwritten: Vec<u64> = summary.iter().map(|word| word.to_le()).collect();
    for (index, chunk) in words.chunks(CHUNK_WORDS).enumerate() {
        let start = unwritten.len();
        unwritten.extend(chunk.iter().map(|word| word.to_le()));
        summary.push(XxHash3_64::oneshot(bytemuck::cast_slice(&unwritten[start..])));
        file.write_all(bytemuck::cast_slice(&unwritten[..chunk.len()]))?;
        unwritten.drain(..chunk.len());
        job.report((8 * index * CHUNK_WORDS) as u64, bytes)?;
    }
    unwritten.push(checksum(&summary).to_le());
    Ok(file.write_all(bytemuck::cast_slice(&unwritten))?)
}

/// Reads a table, and checks all of it.
pub(super) fn read<S: TableSpec>(spec: S, path: &Path, job: &Job) -> Result<S::Table, Failure> {
    let bytes = spec.id().bytes;
    let stored = Stored::open(path, &identity_words(spec.id()), bytes)?;
    let mut words = Words::zeroed(bytes).map_err(Failure::NoMemory)?;
    let mut hashes = vec![0; words.len().div_ceil(CHUNK_WORDS)];
    let chunks = words.chunks_mut(CHUNK_WORDS).zip(&mut hashes).enumerate();
    share(job.threads, chunks, |(index, (chunk, hash))| {
        *hash = stored.read_chunk(index, chunk, job)?;
        Ok::<_, Failure>(())
    })?;
    stored.assemble(spec, &hashes, words)
}

fn mapped_words(id: TableId, path: &Path) -> Option<Words> {
    Words::mapped(path, 8 * HEADER_WORDS as u64, id.bytes)
}

pub(super) fn can_map(id: TableId, path: &Path) -> bool {
    mapped_words(id, path).is_some()
}

/// As [`read`], but if it can, it leaves the words where the system keeps the file.
pub(super) fn map<S: TableSpec>(spec: S, path: &Path, job: &Job) -> Result<S::Table, Failure> {
    let bytes = spec.id().bytes;
    let stored = Stored::open(path, &identity_words(spec.id()), bytes)?;
    let Some(words) = mapped_words(spec.id(), path) else { return read(spec, path, job) };
    let mut hashes = vec![0; words.len().div_ceil(CHUNK_WORDS)];
    let chunks = words.chunks(CHUNK_WORDS).zip(&mut hashes).enumerate();
    share(job.threads, chunks, |(index, (chunk, hash))| {
        *hash = XxHash3_64::oneshot(bytemuck::cast_slice(chunk));
        job.report(8 * (index * CHUNK_WORDS) as u64, bytes)
    })?;
    stored.assemble(spec, &hashes, words)
}

/// Checks a table without keeping it in memory.
pub(super) fn check(path: &Path, identity: Identity, job: &Job) -> Result<(), Failure> {
    let bytes = identity.bytes;
    let stored = Stored::open(path, &identity.words(), bytes)?;
    let mut buffer = vec![0; CHUNK_WORDS];
    let mut hashes = Vec::new();
    for start in (0..bytes / 8).step_by(CHUNK_WORDS) {
        let words = (bytes / 8 - start).min(CHUNK_WORDS as u64) as usize;
        hashes.push(stored.read_chunk(hashes.len(), &mut buffer[..words], job)?);
    }
    stored.verify(&hashes)
}

/// A file with the right length and identity, whose content is not yet checked.
struct Stored<'a> {
    path: &'a Path,
    bytes: u64,
    header: [u64; HEADER_WORDS],
    checksum: u64,
}

impl<'a> Stored<'a> {
    fn open(path: &'a Path, identity: &[u64], bytes: u64) -> Result<Self, Failure> {
        let end = 8 * HEADER_WORDS as u64 + bytes;
        if path.metadata()?.len() != end + 8 {
            return Err(Failure::Damaged("it has the wrong length"));
        }
        let (mut header, mut checksum) = ([0; HEADER_WORDS], [0]);
        read_words(path, 0, &mut header)?;
        read_words(path, end, &mut checksum)?;
        if header[..IDENTITY_WORDS] != *identity {
            return Err(Failure::Damaged("its header is that of another table"));
        }
        Ok(Self { path, bytes, header, checksum: checksum[0] })
    }

    fn read_chunk(&self, index: usize, chunk: &mut [u64], job: &Job) -> Result<u64, Failure> {
        let start = 8 * (index * CHUNK_WORDS) as u64;
        job.report(start, self.bytes)?;
        Ok(read_words(self.path, 8 * HEADER_WORDS as u64 + start, chunk)?)
    }

    fn assemble<S: TableSpec>(
        &self,
        spec: S,
        hashes: &[u64],
        words: Words,
    ) -> Result<S::Table, Failure> {
        self.verify(hashes)?;
        spec.assemble(&self.header[IDENTITY_WORDS..], words)
            .ok_or(Failure::Damaged("its header makes no sense"))
    }

    fn verify(&self, hashes: &[u64]) -> Result<(), Failure> {
        match checksum(&[&self.header, hashes].concat()) == self.checksum {
            true => Ok(()),
            false => Err(Failure::Damaged("its checksum is wrong")),
        }
    }
}

/// Fills `words` from `offset` on, and returns the hash of their bytes.
fn read_words(path: &Path, offset: u64, words: &mut [u64]) -> io::Result<u64> {
    // A handle of its own lets each thread seek, on every platform.
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(bytemuck::cast_slice_mut(words))?;
    let hash = XxHash3_64::oneshot(bytemuck::cast_slice(words));
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    Ok(hash)
}
