//! The Jupyter kernel, driven through its sockets, and the course that runs on it.

mod client;
mod notebooks;
mod protocol;

use serde_json::{Value, json};

use crate::program::{command, cubesift, finish};

#[test]
fn install_registers_this_program_where_jupyter_looks() {
    let folder = tempfile::tempdir().unwrap();
    let (data, prefix) = (folder.path().join("my data"), folder.path().join("env"));
    let run = |arguments: &[&str]| {
        let mut command = command(&[&["kernel", "--json"], arguments].concat());
        finish(command.env("JUPYTER_DATA_DIR", &data), b"").object()
    };
    let file = data.join("kernels/cubesift/kernel.json");
    for _ in 0..2 {
        assert_eq!(run(&["install"])["path"], file.parent().unwrap().to_str().unwrap());
    }
    let spec: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let program = std::fs::canonicalize(env!("CARGO_BIN_EXE_cubesift")).unwrap();
    assert_eq!(spec["argv"], json!([program, "kernel", "run", "{connection_file}"]));
    assert_eq!(spec["interrupt_mode"], "message");

    run(&["install", "--prefix", prefix.to_str().unwrap()]);
    assert_eq!(run(&["uninstall"])["installed"], false);
    assert!(!file.exists() && prefix.join("share/jupyter/kernels/cubesift/kernel.json").exists());
}

#[test]
fn a_bad_connection_file_is_refused() {
    for (file, message) in [("Cargo.toml", "no connection file"), ("no-such.json", "cannot read")] {
        let run = cubesift(&["kernel", "run", file]);
        assert!(run.status == 2 && run.err.contains(message), "{run:?}");
    }
}
