//! The right to build one table, held as a lock on a file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// It is released when it is dropped, and by the system if its holder is killed.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// The lock at `path`, unless another holds it.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        // Windows cannot lock a file that is open only to append, nor NFS one open only to read.
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Ok(Self::try_lock(file, path))
    }

    fn try_lock(file: File, path: &Path) -> Option<Self> {
        let is_ours = match file.try_lock() {
            Err(TryLockError::WouldBlock) => false,
            // A file system without locks risks only that a table is built twice.
            Err(TryLockError::Error(_)) => true,
            // The last holder may have deleted the file since it was opened. A lock on it would
            // then not keep out the process that makes a new one.
            Ok(()) => is_at(&file, path),
        };
        is_ours.then(|| Self { path: path.to_owned(), _file: file })
    }

    /// Deletes the file, and only then releases it.
    pub fn delete(self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    file.metadata().map(identity).ok() == path.metadata().map(identity).ok()
}

/// Elsewhere the standard library gives files no identity.
#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn there_is_one_holder_even_if_the_file_is_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let first = Lock::try_take(&path).unwrap().unwrap();
        assert!(Lock::try_take(&path).unwrap().is_none());

        let opened_before = File::options().write(true).open(&path).unwrap();
        first.delete();
        let second = Lock::try_take(&path).unwrap().unwrap();
        assert!(Lock::try_lock(opened_before, &path).is_none());
        drop(second);
        assert!(Lock::try_take(&path).unwrap().is_some());
    }
}
