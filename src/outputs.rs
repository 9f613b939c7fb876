//! The one way to write a user's file, which loses none.

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, ErrorKind, Result};

/// Links to links, past which the system gives up too.
const LINKS: usize = 40;

/// Writes the outputs of one run, and knows which files are its inputs. Clones share that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outputs(Arc<Mutex<Record>>);

/// Files by their [`real`] paths.
#[derive(Debug, Default)]
struct Record {
    read: HashSet<PathBuf>,
    written: HashSet<PathBuf>,
    /// Backups of what this run had itself written. A later one may take their place.
    own_backups: HashSet<PathBuf>,
}

/// What became of a file. It prints as "wrote FILE" or "replaced FILE".
pub(crate) struct Written {
    pub path: PathBuf,
    pub replaced: bool,
    pub backup: Option<PathBuf>,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.replaced { "replaced" } else { "wrote" }, self.path.display())
    }
}

impl Outputs {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Marks `path` as an input, and gives it back. `-` is the file on standard input.
    pub fn spare<'p>(&self, path: &'p Path) -> &'p Path {
        let file = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
        self.record().read.extend(file.canonicalize());
        path
    }

    /// Fails if `path` is a file that this run has read and did not itself write.
    pub fn check(&self, path: &Path) -> Result<()> {
        let (record, real) = (self.record(), real(path));
        if !record.read.contains(&real) || record.written.contains(&real) || !real.is_file() {
            return Ok(());
        }
        let message =
            format!("{} is an input of this run, and would be overwritten", path.display());
        Err(Error::new(ErrorKind::Io, message).help("choose another name"))
    }

    /// Gives `path` these `contents`. If that fails, the old file is as it was.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<Written> {
        self.check(path)?;
        let (real, failed) = (real(path), |cause| Error::io("write", path, &cause));
        let replaced = real.is_file() && !is_stream(path);
        match is_stream(path) {
            true => File::options().append(true).open(path).and_then(|mut s| s.write_all(contents)),
            false => replace(&real, contents),
        }
        .map_err(failed)?;
        self.record().written.insert(real);
        Ok(Written { path: path.to_owned(), replaced, backup: None })
    }

    /// As [`write`](Self::write), but an old file with other contents is first copied to
    /// `FILE.bak`, or if that is taken to `FILE.2.bak`, and so on.
    pub fn write_with_backup(&self, path: &Path, contents: &[u8]) -> Result<Written> {
        self.check(path)?;
        let old = (path.is_file() && !is_stream(path)).then(|| fs::read(path)).transpose();
        let old = old.map_err(|cause| Error::io("back up", path, &cause))?;
        let backup = old.filter(|old| old != contents).map(|old| self.back_up(path, &old));
        let backup = backup.transpose()?;
        Ok(Written { backup, ..self.write(path, contents)? })
    }

    fn back_up(&self, path: &Path, old: &[u8]) -> Result<PathBuf> {
        let name = |number: u64| match number {
            1 => path.with_added_extension("bak"),
            _ => path.with_added_extension(format!("{number}.bak")),
        };
        let is_free = |backup: &PathBuf| {
            backup.symlink_metadata().is_err()
                || self.record().own_backups.contains(&real(backup))
                || backup.is_file() && fs::read(backup).is_ok_and(|kept| kept == old)
        };
        let backup = (1..).map(name).find(is_free).expect("the numbers do not end");
        let is_new = !backup.exists();
        let copied = replace(&real(&backup), old)
            .and_then(|()| fs::set_permissions(&backup, path.metadata()?.permissions()));
        copied.map_err(|cause| Error::io("write", &backup, &cause))?;
        let mut record = self.record();
        if is_new && record.written.contains(&real(path)) {
            record.own_backups.insert(real(&backup));
        }
        Ok(backup)
    }
}

/// Whether `path` is a terminal, a pipe or the like, which cannot be renamed over.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// The one path of the file that `path` leads to, whether or not that exists.
fn real(path: &Path) -> PathBuf {
    let start = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let end = std::iter::successors(Some(start), follow).take(LINKS).last().unwrap_or_default();
    let in_folder = || Some(end.parent()?.canonicalize().ok()?.join(end.file_name()?));
    end.canonicalize().ok().or_else(in_folder).unwrap_or(end)
}

/// Writes beside `path` and renames. An old file must be writable, and its permissions stay.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = path.exists().then(|| File::options().write(true).open(path)?.metadata());
    let (old, folder) = (old.transpose()?, path.parent().unwrap_or(path));
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new().prefix(".cubesift-").make_in(folder, create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_data()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
