//! The folder of cached tables.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytemuck::Pod;
use etcetera::BaseStrategy;

use super::format::{self, Key, TableFile, unusable};
use super::lock::Lock;
use super::{Mapped, Size, Table};
use crate::{Control, Error, ErrorKind, Progress, Result};

const TABLE: &str = ".cubesift-table";
const LOCK: &str = ".cubesift-lock";
const PARTIAL: &str = ".cubesift-partial";

/// A folder of tables. Several processes may use one at once.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// One file of the cache.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The table's name.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// The size of the file.
    pub size: Size,
    /// What the table was built with, or why its header is of no use.
    pub parameters: Result<String>,
}

impl Entry {
    /// Reads the whole file and compares every checksum.
    pub fn verify(&self, control: &Control) -> Result<()> {
        let verdict = TableFile::open(&self.path).and_then(|file| file.read(None, control));
        control.report(Progress::Finished);
        verdict
    }
}

impl Cache {
    /// The cache in `folder`, which is made when the first table is stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `CUBESIFT_CACHE` names, or else `cubesift` in the user's cache folder.
    pub fn user() -> Self {
        let chosen = std::env::var_os("CUBESIFT_CACHE").filter(|folder| !folder.is_empty());
        Self::at(chosen.map_or_else(
            || match etcetera::choose_base_strategy() {
                Ok(folders) => folders.cache_dir().join("cubesift"),
                Err(_) => PathBuf::from(".cubesift-cache"),
            },
            PathBuf::from,
        ))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables, by name.
    pub fn list(&self) -> Result<Vec<Entry>> {
        let entry = |(name, path): (String, PathBuf)| Entry {
            name,
            size: Size(path.metadata().map_or(0, |metadata| metadata.len())),
            parameters: TableFile::open(&path).map(|file| file.header.key.parameters),
            path,
        };
        Ok(self.files(TABLE)?.into_iter().map(entry).collect())
    }

    /// Deletes the tables whose names start with `prefix`, and whatever killed builds of them left
    /// behind, but no other file. Gives the tables that went.
    pub fn clear(&self, prefix: &str) -> Result<Vec<Entry>> {
        let mut tables = self.list()?;
        tables.retain(|table| table.name.starts_with(prefix));
        for table in &tables {
            fs::remove_file(&table.path).map_err(|e| Error::io("delete", &table.path, &e))?;
        }
        for (name, path) in self.files(LOCK)? {
            let idle = || Lock::try_take(&path).ok().flatten();
            if let Some(lock) = name.starts_with(prefix).then(idle).flatten() {
                self.remove_partial(&name);
                lock.delete();
            }
        }
        Ok(tables)
    }

    /// Deletes, if it can, all but the last `count` written of the tables whose names start with
    /// `prefix`.
    pub(crate) fn keep_newest(&self, prefix: &str, count: usize) {
        let mut files = self.files(TABLE).unwrap_or_default();
        files.retain(|(name, _)| name.starts_with(prefix));
        files.sort_by_cached_key(|(_, path)| path.metadata().and_then(|file| file.modified()).ok());
        files.iter().rev().skip(count).for_each(|(_, path)| drop(fs::remove_file(path)));
    }

    /// Whether there is a file for the table of this name, usable or not.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.path(name, TABLE).exists()
    }

    /// The table, read into memory and checked. An error of kind `Io` means that the file is
    /// stale or damaged.
    pub(crate) fn load<T: Pod>(&self, key: &Key, control: &Control) -> Result<Option<Table<T>>> {
        self.with_file(key, |file| {
            if !file.header.bytes.is_multiple_of(size_of::<T>()) {
                return Err(unusable(file.path, "is damaged"));
            }
            let mut table = Table::zeroed(file.header.bytes / size_of::<T>())?;
            let read = file.read(Some(bytemuck::cast_slice_mut(&mut table)), control);
            control.report(Progress::Finished);
            read.map(|()| table)
        })
    }

    /// The table, mapped, to be checked as it is used.
    pub(crate) fn map(&self, key: &Key) -> Result<Option<Mapped>> {
        self.with_file(key, Mapped::new)
    }

    /// The cached table, or else the one that `build` makes, which is stored for the next time.
    /// A cache that cannot be read or written costs only a note.
    pub(crate) fn load_or_build<T: Pod>(
        &self,
        key: &Key,
        control: &Control,
        build: impl FnOnce() -> Result<Table<T>>,
    ) -> Result<Table<T>> {
        let (table, stored) = self.obtain(key, control, false, build)?;
        if let Err(error) = stored {
            control.report(Progress::Note(&format!("{error}; the table serves this run only")));
        }
        Ok(table)
    }

    /// Makes sure that the table is cached and intact, or says why it cannot be.
    pub(crate) fn ensure<T: Pod>(
        &self,
        key: &Key,
        control: &Control,
        build: impl FnOnce() -> Result<Table<T>>,
    ) -> Result<Entry> {
        self.obtain(key, control, true, build)?.1?;
        let entry = self.list()?.into_iter().find(|entry| entry.name == key.name);
        entry.ok_or_else(|| unusable(&self.path(&key.name, TABLE), "was deleted at once"))
    }

    /// The table, and whether it is in the cache now.
    fn obtain<T: Pod>(
        &self,
        key: &Key,
        control: &Control,
        must_store: bool,
        build: impl FnOnce() -> Result<Table<T>>,
    ) -> Result<(Table<T>, Result<()>)> {
        let first_look = only_io(self.load(key, control))?;
        if let Ok(Some(table)) = first_look {
            return Ok((table, Ok(())));
        }
        if let Err(fault) = first_look {
            control.report(Progress::Note(&format!("{fault}; it is being rebuilt")));
        }
        let lock = only_io(self.lock(key, control))?;
        if let (true, Err(fault)) = (must_store, &lock) {
            return Err(fault.clone());
        }
        // Another process may have built the table while this one waited for the lock.
        if let Ok(Some(table)) = only_io(self.load(key, control))? {
            return Ok((table, Ok(())));
        }
        let table = build();
        control.report(Progress::Finished);
        let table = table?;
        let stored = lock.and_then(|_lock| self.store(key, bytemuck::cast_slice(&table), control));
        control.report(Progress::Finished);
        Ok((table, only_io(stored)?))
    }

    /// Writes under another name and renames, so that no reader sees half a table.
    fn store(&self, key: &Key, contents: &[u8], control: &Control) -> Result<()> {
        let path = self.path(&key.name, TABLE);
        let failed = |cause| Error::io("write", &path, &cause);
        self.remove_partial(&key.name);
        // `File::create_new` gives ordinary permissions, where the library's own are private.
        let mut partial = tempfile::Builder::new()
            .prefix(&format!("{}.", key.name))
            .suffix(PARTIAL)
            .make_in(&self.folder, |path| fs::File::create_new(path))
            .map_err(failed)?;
        format::write(partial.as_file_mut(), &path, key, contents, control)?;
        partial.persist(&path).map(drop).map_err(|refusal| failed(refusal.error))
    }

    /// Waits for the right to build a table.
    fn lock(&self, key: &Key, control: &Control) -> Result<Lock> {
        let failed = |cause| {
            Error::io("write to", &self.folder, &cause)
                .help("set CUBESIFT_CACHE to a folder that can be written")
        };
        fs::create_dir_all(&self.folder).map_err(failed)?;
        let path = self.path(&key.name, LOCK);
        let task = format!("waiting for another process to build {}", key.name);
        loop {
            if let Some(lock) = Lock::try_take(&path).map_err(failed)? {
                control.report(Progress::Finished);
                return Ok(lock);
            }
            control.report(Progress::Step { task: &task, done: 0, total: 0 });
            control.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Deletes unfinished files of one table. The caller holds its lock.
    fn remove_partial(&self, name: &str) {
        for (stem, path) in self.files(PARTIAL).unwrap_or_default() {
            if stem.rsplit_once('.').is_some_and(|(table, _unique)| table == name) {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn with_file<T>(
        &self,
        key: &Key,
        read: impl FnOnce(TableFile<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.has(&key.name) {
            return Ok(None);
        }
        let path = self.path(&key.name, TABLE);
        let file = TableFile::open(&path)?;
        if file.header.key != *key {
            return Err(unusable(&path, "is from another version of cubesift"));
        }
        read(file).map(Some)
    }

    fn path(&self, stem: &str, suffix: &str) -> PathBuf {
        self.folder.join(format!("{stem}{suffix}"))
    }

    /// The stem and the path of each file whose name ends in `suffix`, sorted.
    fn files(&self, suffix: &str) -> Result<Vec<(String, PathBuf)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|cause| Error::io("read", &self.folder, &cause))?,
        };
        let named = |entry: fs::DirEntry| {
            Some((entry.file_name().to_str()?.strip_suffix(suffix)?.to_owned(), entry.path()))
        };
        let mut files: Vec<_> = entries.flatten().filter_map(named).collect();
        files.sort();
        Ok(files)
    }
}

/// Keeps a fault of the disk for the caller to work round, and passes on every other error.
fn only_io<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Io => Err(error),
        result => Ok(result),
    }
}
