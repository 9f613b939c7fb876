//! Writes the results, and never over the export.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result};

const NAMES: [&str; 3] = ["solves.csv", "by_length.png", "report.html"];

/// The three files in `folder`, which is made if need be. Fails if one of them is `input`.
pub fn paths(folder: &Path, input: &Path) -> Result<[PathBuf; 3]> {
    fs::create_dir_all(folder).map_err(|cause| Error::io("make the folder", folder, &cause))?;
    let input = if input.as_os_str() == "-" { Path::new("/dev/stdin") } else { input };
    let (paths, input) = (NAMES.map(|name| folder.join(name)), input.canonicalize().ok());
    match paths.iter().find(|path| input.is_some() && path.canonicalize().ok() == input) {
        Some(path) => {
            let message = format!("{} is the export, and would be overwritten", path.display());
            Err(Error::new(ErrorKind::Io, message).help("choose another folder with --out"))
        }
        None => Ok(paths),
    }
}

/// Puts a new file at `path`. An old one is unlinked and not written to, since it may be a second
/// name of the export.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let unlinked = if path.symlink_metadata().is_ok() { fs::remove_file(path) } else { Ok(()) };
    unlinked.and_then(|()| fs::write(path, bytes)).map_err(|cause| Error::io("write", path, &cause))
}
