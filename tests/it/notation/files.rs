//! Files as Windows, editors and spreadsheets save them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use cubesift::Puzzle;

use crate::program::{command, cubesift, data, piped};

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"// caf\xe9\r\n", windows.as_bytes()].concat(),
        format!("```text\n{text}```\n").into(),
        marked.into(),
    ]
}

#[test]
fn generator_files_load_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle");
    for file in ["groups/rubik.txt", "../../generators/rubik.ron"] {
        for bytes in encodings(&std::fs::read_to_string(data(file)).unwrap()) {
            std::fs::write(&path, bytes).unwrap();
            let puzzle = Puzzle::load(&path, false).unwrap();
            assert_eq!(puzzle.group().generators(), Puzzle::rubik().group().generators());
        }
    }
}

#[test]
fn a_file_that_is_not_text_is_named() {
    let files: [(&[u8], _); 4] = [
        (b"PK\x03\x04\x14\0", "workbook"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"R\0\n\0", "byte order mark"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for (bytes, name) in files {
        std::fs::write(path, bytes).unwrap();
        for command in [&["order", path][..], &["check", "--batch", path]] {
            let run = cubesift(command);
            assert!(run.status == 2 && run.err.contains(name), "{run:?}");
        }
    }
}

#[test]
fn windows_1252_keeps_its_primes_spaces_and_accents() {
    let applied = |bytes: &[u8]| piped(&["apply", "--json", "--batch", "-"], bytes).objects();
    let late = "R\n".repeat(40_000) + "U’\n";
    for text in ["R’", "R´ U´\n", "R\u{a0}U\u{a0}F2\n", "RUR’U’\n", "R U // Übung, café\n", &late]
    {
        let narrow = encoding_rs::WINDOWS_1252.encode(text).0;
        let objects = applied(&narrow);
        assert!(objects == applied(text.as_bytes()), "{text:.20}");
        assert!(objects.iter().all(|object| object["error"].is_null()), "{text:.20}");
    }
    for broken in [&b"\xef\xbb\xbfR\x92 U\n"[..], b"R\x81 U\n", b"\xff\xfeR\0\0\xdc"] {
        assert_eq!(applied(broken)[0]["error"]["kind"], "syntax");
    }
}

#[test]
fn a_short_first_line_is_answered_before_the_next_is_sent() {
    let mut batch = command(&["apply", "--json", "--batch", "-"]);
    let mut child = batch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for (line, echo) in [(&b"R\n"[..], "\"R\""), (b"U\x92\r\n\n", "\"U’\"")] {
        input.write_all(line).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(echo));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn batch_files_give_the_clean_result() {
    let stickers = "ULDLURLRUBFRURBDBRUBRFFRDRBLDRLDULFULUFULLBDFFBBDBFFDD";
    let digits = "043401410521015351051221315431430420402044532255352233";
    let clean = format!("R U R'\n{stickers}\n(8,20)(6,29)\n{digits}\n");
    let mut files = encodings(&clean);
    let others = [
        format!("# title\n\nR U R'\n  \n// next\n{stickers}  \n\t(8,20)(6,29)\n{digits}"),
        format!(
            "sep=;\nScramble;;\n\"R U R'\";;\n;;\n{stickers};;\n\"(8,20)(6,29)\";;\n{digits};;\n"
        ),
        format!("No.,state\n1,R U R'\n2,{stickers}\n3,\"(8,20)(6,29)\"\n4,{digits}\n"),
        format!("1. R U R’\n2) {stickers}\n3\t(8,20)(6,29)\n4\t{digits}\n\u{1a}"),
    ];
    files.extend(others.map(String::into_bytes));
    files.push([b"R U R\x92\n", &clean.as_bytes()[7..]].concat());
    let expected = piped(&["check", "--batch", "-"], &clean).out;
    assert_eq!(expected.matches("solvable").count(), 4);
    for file in files {
        let run = piped(&["check", "--batch", "-"], &file);
        assert_eq!((&run.out, run.status), (&expected, 0), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_line_and_names_it() {
    let long = "R ".repeat(cubesift::limits::LINE_BYTES / 2 + 1);
    let run =
        piped(&["apply", "--json", "--batch", "-"], format!("Monday's cubes\n\nR Q\n{long}\nR\n"));
    let objects = run.objects();
    assert!(objects[0]["error"]["help"].to_string().contains("title"));
    assert_eq!((&objects[1]["error"]["line"], &objects[1]["input"]), (&3.into(), &"R Q".into()));
    assert_eq!(objects[2]["error"]["kind"], "limit");
    assert_eq!((&objects[3]["input"], objects.len(), run.status), (&"R".into(), 4, 3));
    let folder = cubesift(&["check", "--json", "--batch", data("groups").to_str().unwrap()]);
    assert_eq!(folder.object()["error"]["kind"], "io");
}
