//! Runs the examples of the README and the manual.
//!
//! In a `console` block, each `$ ` line is run by the shell and must print the lines below it, where
//! `...` stands for any lines. A block whose fence names a file after its language is saved under
//! that name first. `CUBESIFT_BLESS=1` rewrites the output of commands that use no `...`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::program::{finish, shell};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|e| e.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([Path::new(ROOT).join("README.md")]).sorted().collect()
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// The transcript with what its commands print now: standard output, or else standard error.
fn replayed(transcript: &str, folder: &Path) -> String {
    let mut text = String::new();
    for example in format!("\n{transcript}").split("\n$ ").skip(1) {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let run = finish(shell(line).current_dir(folder), b"");
        let printed = if run.out.is_empty() { &run.err } else { &run.out };
        let [expected, printed] = [expected, printed]
            .map(|text| text.trim_end().lines().map(str::trim_end).collect_vec());
        let elided = expected.contains(&"...");
        assert!(!elided || matches(&expected, &printed), "{line}\n{}{}", run.out, run.err);
        text += &format!("$ {line}\n");
        text.extend(if elided { expected } else { printed }.iter().flat_map(|line| [line, "\n"]));
    }
    text
}

#[test]
fn every_command_prints_what_the_manual_shows() {
    let mut stale = Vec::new();
    for path in pages() {
        let folder = tempfile::tempdir().unwrap();
        for shared in ["examples", "generators", "notebooks", "tests"] {
            let (original, link) = (Path::new(ROOT).join(shared), folder.path().join(shared));
            std::os::unix::fs::symlink(original, link).unwrap();
        }
        let page = fs::read_to_string(&path).unwrap();
        let block = |block: &str| {
            let (fence, contents) = block.split_once('\n').unwrap();
            if let Some((_, name)) = fence.split_once(' ') {
                fs::write(folder.path().join(name), contents).unwrap();
            }
            match fence {
                "console" => format!("console\n{}", replayed(contents, folder.path())),
                _ => block.to_owned(),
            }
        };
        let part = |(n, part): (usize, &str)| if n % 2 == 1 { block(part) } else { part.into() };
        let now = page.split("```").enumerate().map(part).join("```");
        if std::env::var_os("CUBESIFT_BLESS").is_some() {
            fs::write(&path, now).unwrap();
        } else if let Some((old, new)) = page.lines().zip(now.lines()).find(|(a, b)| a != b) {
            stale.push(format!("{}:\n{old}\n{new}", path.display()));
        }
    }
    assert!(stale.is_empty(), "CUBESIFT_BLESS=1 rewrites these:\n{}", stale.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for path in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(name), "the README omits {name}");
        let page = fs::read_to_string(&path).unwrap();
        let prose = page.split('`').step_by(2).join("");
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(link.starts_with("http") || target.exists(), "{name}: {link}");
            if !link.starts_with("http") && !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(headings.contains(heading), "{name}: {link}");
            }
        }
    }
}
