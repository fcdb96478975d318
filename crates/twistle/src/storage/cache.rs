//! The folder where tables are kept between runs, which several processes may share.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::{Failure, TableId, TableKind, TableSpec, file};
use crate::runtime::Job;
use crate::{Error, ErrorCode};

/// A folder of tables. It holds nothing that cannot be built again, and is made when needed.
///
/// Files in it that are not tables are never touched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableCache {
    folder: PathBuf,
}

/// A table file in a [`TableCache`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CachedTable {
    path: PathBuf,
    /// The kind and the key, as [`TableId`] displays them.
    name: String,
    version: u64,
    bytes: u64,
    is_current: bool,
}

/// The sole right to write one table. The system takes it back if the process dies.
///
/// The lock's file is empty and stays: a process that had opened it just before it was deleted
/// would lock another file than the next process does.
pub(super) struct WriteLock {
    path: PathBuf,
    _lock: File,
}

const WHOLE: &str = "table";
const PARTIAL: &str = "partial";

impl TableCache {
    /// Returns the cache in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Returns the cache that the `twistle` command uses: the folder named by `TWISTLE_CACHE`, or
    /// else `twistle` in the platform's cache folder.
    pub fn for_user() -> Result<Self, Error> {
        let named = std::env::var_os("TWISTLE_CACHE").filter(|folder| !folder.is_empty());
        let folder = named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("twistle")));
        let message = "this user has no cache folder; set TWISTLE_CACHE";
        folder.map(Self::new).ok_or_else(|| Error::new(ErrorCode::Io, message))
    }

    /// Returns the folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the tables, the smallest first, with those of other versions and unfinished ones.
    pub fn tables(&self) -> Result<Vec<CachedTable>, Error> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let entries = entries.map_err(|error| io_error("read", &self.folder, error))?;
        let mut tables: Vec<_> = entries.iter().filter_map(|e| CachedTable::at(e.path())).collect();
        tables.sort_by(|a, b| (a.bytes, &a.path).cmp(&(b.bytes, &b.path)));
        Ok(tables)
    }

    /// Returns the sizes of the tables of one kind and key that may be loaded, the smallest first.
    pub(super) fn sizes(&self, id: TableId) -> Vec<u64> {
        let (name, tables) = (id.to_string(), self.tables().unwrap_or_default().into_iter());
        tables.filter(|table| table.is_current && table.name == name).map(|it| it.bytes).collect()
    }

    pub(super) fn path(&self, id: TableId) -> PathBuf {
        self.folder.join(format!("{id}-v{}-{}KiB.{WHOLE}", id.kind.version(), id.bytes >> 10))
    }

    pub(super) fn has(&self, id: TableId) -> bool {
        let path = self.path(id);
        path.exists() && !file::has_old_header(&path)
    }

    /// Returns the right to write a table, or `None` while another process has it.
    pub(super) fn lock(&self, id: TableId) -> io::Result<Option<WriteLock>> {
        fs::create_dir_all(&self.folder)?;
        let path = self.path(id);
        // Windows locks only a file that is open for reading or writing.
        let mut options = File::options();
        let lock =
            options.write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where files cannot be locked two writers may collide, and the checksum shows it.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(WriteLock { path, _lock: lock })),
        }
    }
}

impl WriteLock {
    /// Writes the table under another name and renames it, so that no reader sees a part.
    pub fn save<S: TableSpec>(&self, spec: S, table: &S::Table, job: &Job) -> Result<(), Failure> {
        let partial = self.path.with_extension(PARTIAL);
        file::write(spec, table, &partial, job)
            .and_then(|()| Ok(fs::rename(&partial, &self.path)?))
            .inspect_err(|_| _ = fs::remove_file(&partial))
    }
}

impl CachedTable {
    fn at(path: PathBuf) -> Option<Self> {
        let (name, rest) = path.file_name()?.to_str()?.rsplit_once("-v")?;
        let kind = TableKind::ALL.into_iter().find(|kind| name.starts_with(kind.prefix()))?;
        let (version, rest) = rest.split_once('-')?;
        let (size, extension) = rest.split_once("KiB.")?;
        if ![WHOLE, PARTIAL].contains(&extension) {
            return None;
        }
        let (version, bytes) = (version.parse().ok()?, u64::from(size.parse::<u32>().ok()?) << 10);
        let is_current =
            extension == WHOLE && version == kind.version() && !file::has_old_header(&path);
        Some(Self { name: name.into(), path, version, bytes, is_current })
    }

    /// Returns the file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the memory that the table takes when loaded.
    pub fn size(&self) -> ByteSize {
        ByteSize(self.bytes)
    }

    /// Returns whether the file was finished and is in this release's format.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Reads the whole file, and returns an error if it cannot be trusted.
    pub fn check(&self) -> Result<(), Error> {
        let identity =
            file::Identity { name: &self.name, version: self.version, bytes: self.bytes };
        file::check(&self.path, identity, &Job::short())
            .map_err(|failure| io_error("use", &self.path, failure))
    }

    /// Deletes the file.
    pub fn remove(&self) -> Result<(), Error> {
        fs::remove_file(&self.path).map_err(|error| io_error("remove", &self.path, error))
    }
}

fn io_error(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Io, format!("cannot {verb} {}: {cause}", path.display()))
}
