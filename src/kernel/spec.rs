//! The kernel's entry among Jupyter's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Serialize;

use crate::outputs::Outputs;
use crate::{Error, ErrorKind, Result};

const FILE: &str = "kernel.json";

#[derive(Serialize)]
struct KernelSpec<'a> {
    argv: Vec<&'a str>,
    display_name: &'a str,
    language: &'a str,
    interrupt_mode: &'a str,
    metadata: Metadata,
}

#[derive(Serialize)]
struct Metadata {
    debugger: bool,
}

/// The folder of the entry: under `prefix`, which is a Python environment or one such as
/// `/usr/local`, or else among the user's own.
pub fn folder(prefix: Option<&Path>) -> Result<PathBuf> {
    let chosen = std::env::var_os("JUPYTER_DATA_DIR").filter(|folder| !folder.is_empty());
    let data = match (prefix, chosen) {
        (Some(prefix), _) => prefix.join("share").join("jupyter"),
        (None, Some(folder)) => folder.into(),
        (None, None) => {
            let user = etcetera::choose_base_strategy().map_err(|_| {
                Error::new(ErrorKind::Io, "there is no home folder").help("set JUPYTER_DATA_DIR")
            })?;
            match cfg!(target_os = "macos") {
                true => user.home_dir().join("Library/Jupyter"),
                false => user.data_dir().join("jupyter"),
            }
        }
    };
    Ok(data.join("kernels").join("cubesift"))
}

/// Has Jupyter start `program`, or else this process's file, for a notebook in cubesift's language.
pub fn install(folder: &Path, program: Option<Vec<OsString>>) -> Result<()> {
    let own = || std::env::current_exe().map(|path| vec![path.into()]);
    let program = program
        .map_or_else(own, Ok)
        .map_err(|cause| Error::io("find", Path::new("this program"), &cause))?;
    let program: Vec<_> =
        program.iter().map(|word| word.to_str()).collect::<Option<_>>().ok_or_else(|| {
            Error::new(ErrorKind::Io, "Jupyter cannot start a program whose path is not Unicode")
        })?;
    let spec = KernelSpec {
        argv: [&program[..], &["kernel", "run", "{connection_file}"]].concat(),
        display_name: "cubesift",
        language: "cubesift",
        interrupt_mode: "message",
        metadata: Metadata { debugger: false },
    };
    let spec = serde_json::to_string_pretty(&spec).expect("its keys are text") + "\n";
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    let files = [(FILE, &*spec), ("logo-svg.svg", include_str!("logo.svg"))];
    files.into_iter().try_for_each(|(name, text)| {
        Outputs::default().write(&folder.join(name), text.as_bytes()).map(drop)
    })
}

/// Removes the entry, and tells whether there was one.
pub fn uninstall(folder: &Path) -> Result<bool> {
    let is_there = folder.join(FILE).exists();
    if is_there {
        std::fs::remove_dir_all(folder).map_err(|cause| Error::io("remove", folder, &cause))?;
    }
    Ok(is_there)
}
