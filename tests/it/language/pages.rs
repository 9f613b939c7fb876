//! The reference and the guides say what the program does. `CUBESIFT_BLESS=1` rewrites them.

use std::fmt::Write;
use std::path::Path;

use cubesift::lang::{Interpreter, Options, topics};
use cubesift::{Control, Puzzle};

use crate::program::{command, finish};

/// The page with each `> ` line of its transcripts followed by what that prints now.
fn replayed(page: &str) -> String {
    let (mut options, control) = (Options::default(), Control::new());
    options.seed = Some(1);
    let mut interpreter = Interpreter::new(Puzzle::rubik().clone(), options);
    let (mut text, mut in_transcript) = (String::new(), false);
    for line in page.lines() {
        let input = line.strip_prefix("> ").filter(|_| in_transcript);
        if !in_transcript || input.is_some() || line == "```" {
            writeln!(text, "{line}").unwrap();
            in_transcript = input.is_some() || line == "```cubesift";
        }
        let result = interpreter.run(input.unwrap_or_default(), &control, |value| {
            text += &value.to_text(false, &control)?;
            Ok(())
        });
        text.extend(result.err().map(|error| error.to_text(false)));
    }
    text
}

fn check(name: &str, expected: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let page = std::fs::read_to_string(&path).unwrap();
    let expected = expected(&page);
    if std::env::var_os("CUBESIFT_BLESS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    let difference = page.lines().zip(expected.lines()).find(|(old, new)| old != new);
    assert!(page == expected, "{name} is stale; CUBESIFT_BLESS=1 rewrites it: {difference:#?}");
}

#[test]
fn the_guides_show_what_is_printed() {
    for name in ["tutorial.md", "algebra.md", "notebooks.md"] {
        check(name, |page| {
            let page = replayed(page);
            assert!(!page.contains("error:"), "{page}");
            page
        });
    }
}

#[test]
fn the_reference_lists_the_table_of_built_ins() {
    check("language.md", |page| {
        let mut text = replayed(page.split_inclusive("cargo test language -->").next().unwrap());
        assert!(text.len() < page.len(), "the page marks where its table starts");
        for topic in topics() {
            let heading = "| Function | Meaning | Example | Prints |\n|---|---|---|---|";
            writeln!(text, "\n### {}\n\n{heading}", topic.name).unwrap();
            for builtin in topic.builtins {
                let summary = builtin.summary.replace('<', "\\<");
                let (signature, example) = (builtin.signature, builtin.example);
                let gives = Some(builtin.gives).filter(|gives| !gives.is_empty());
                let gives = gives.map(|gives| format!("`{gives}`")).unwrap_or_default();
                writeln!(text, "| `{signature}` | {summary} | `{example}` | {gives} |").unwrap();
            }
        }
        text
    });
}

#[test]
fn every_example_prints_what_it_promises() {
    let folder = tempfile::tempdir().unwrap();
    let mut wrong = Vec::new();
    for builtin in topics().iter().flat_map(|topic| topic.builtins) {
        assert!(builtin.example.contains(builtin.name()), "{}", builtin.signature);
        let run = finish(command(&["eval", builtin.example]).current_dir(&folder), b"");
        let is_printed = run.out.lines().any(|line| {
            line.starts_with(builtin.gives)
                && !line[builtin.gives.len()..].starts_with(|c: char| c != ' ')
        });
        if run.status != 0 || !(is_printed || builtin.gives.is_empty()) {
            wrong.push((builtin.example, run));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
