//! Each cell of the course gives the output that is stored with it. `CUBESIFT_BLESS=1` stores
//! what they give now.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

use super::client::{Kernel, Message};

/// A notebook keeps a text as its lines.
fn split(text: &mut Value) {
    *text = text.as_str().unwrap().split_inclusive('\n').collect();
}

fn stored_form(Message { kind, mut content, .. }: Message) -> Value {
    match content.get_mut("data") {
        Some(data) => data.as_object_mut().unwrap().values_mut().for_each(split),
        None => split(&mut content["text"]),
    }
    content["output_type"] = kind.into();
    content
}

/// Runs the notebook, stores the outputs in it, and gives the cells whose outputs have changed.
fn replay(notebook: &mut Value, folder: &Path) -> Vec<String> {
    let mut kernel = Kernel::start_in(folder);
    let mut stale = Vec::new();
    for cell in notebook["cells"].as_array_mut().unwrap() {
        if cell["cell_type"] != "code" {
            continue;
        }
        let code = cell["source"].as_array().unwrap().iter().filter_map(Value::as_str).join("");
        let (reply, messages) = kernel.execute(json!({"code": code}));
        assert_eq!(reply["status"], "ok", "{code}\n{}", reply["evalue"]);
        let outputs: Value = messages.into_iter().skip(1).map(stored_form).collect();
        stale.extend((cell["outputs"] != outputs).then_some(code));
        (cell["outputs"], cell["execution_count"]) = (outputs, reply["execution_count"].clone());
    }
    let mut info = kernel.ask("kernel_info_request", json!({}));
    notebook["metadata"]["language_info"] = info["language_info"].take();
    stale
}

/// In the layout of Jupyter, so that saving there changes no line.
fn write(path: &Path, mut notebook: Value) {
    let mut bytes = Vec::new();
    notebook.sort_all_objects();
    let mut serializer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b" "));
    notebook.serialize(&mut serializer).unwrap();
    bytes.push(b'\n');
    std::fs::write(path, bytes).unwrap();
}

#[test]
fn every_cell_gives_its_stored_output() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("notebooks");
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = files.filter(|path| path.extension().is_some_and(|e| e == "ipynb")).collect_vec();
    assert!(paths.len() >= 12);
    for path in paths {
        let mut notebook: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let stale = replay(&mut notebook, &folder);
        // Each marked exercise is tried with a wrong answer, and with a right one.
        let text = notebook.to_string();
        let counts =
            [" = mark(", "[\"Not yet.", "[\"Right."].map(|part| text.matches(part).count());
        assert!(counts[0] > 0 && counts.iter().all_equal(), "{path:?}: {counts:?}");
        if std::env::var_os("CUBESIFT_BLESS").is_some() {
            write(&path, notebook);
        } else {
            assert!(
                stale.is_empty(),
                "{path:?} is stale; CUBESIFT_BLESS=1 rewrites it: {stale:#?}"
            );
        }
    }
}
