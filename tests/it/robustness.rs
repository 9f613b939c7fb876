//! Every parser, on mangled samples: it gives a clear error, or a value that reads back.
//!
//! `CUBESIFT_TEST_ROUNDS=50` runs fifty times as many, and `CUBESIFT_TEST_SEED` other ones.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use cubesift::StateReader;
use cubesift::cube::{Fault, Notation, Stickers};
use cubesift::group::Letter;
use cubesift::lang::{Interpreter, is_incomplete, topics};
use cubesift::notation::read_perm;
use cubesift::{Control, Error, ErrorKind, Perm, Puzzle, Word};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::formats::{GENERATOR_FILES, sample};
use crate::notation::rows;
use crate::program::piped;

const SPLINTERS: &str = "( ) [ ] { } < > , ; : := = == ' \" ^ * - + ! % _ . / // /* # \\ \\\n \n \r \t 0 1 2 x i w \
    e @ R Rw U: é ² ⁻ ’ \u{feff} \u{301} 🟥 ﷺ \0 \x1b Group( Cycles[ \\begin{a} \\end gap> generators: () null \
    .. | ? ~ End Move Set sub< Add(Gen,";
const NUMBERS: &str =
    "0 1 2 3 5 12 65 257 -1 1000001 4294967296 9223372036854775807 18446744073709551616";

fn setting(name: &str) -> usize {
    std::env::var(name).map_or(1, |text| text.parse().expect(name))
}

/// `text` with a few splinters, pieces of `samples` or awkward numbers in place of its own.
fn mangled(text: &str, samples: &[String], rng: &mut ChaCha8Rng) -> String {
    let span = |text: &str, rng: &mut ChaCha8Rng| {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        start..text.floor_char_boundary(start + [0, 0, 1, 1, 3, 9, 200].choose(rng).unwrap())
    };
    let one_of = |list: &'static str, rng: &mut ChaCha8Rng| {
        *list.split(' ').chain([" "]).collect_vec().choose(rng).unwrap()
    };
    let mut text = text.to_owned();
    for _ in 0..*[1, 1, 2, 3].choose(rng).unwrap() {
        let (place, other) = (span(&text, rng), samples.choose(rng).unwrap());
        let digits = text.match_indices(|c: char| c.is_ascii_digit()).map(|d| d.0).collect_vec();
        match (rng.random_range(0..5), digits.choose(rng)) {
            (0, Some(&digit)) => text.replace_range(digit..=digit, one_of(NUMBERS, rng)),
            (1, _) => text.replace_range(place, &other[span(other, rng)]),
            (2, _) => text.insert_str(place.start, &text.clone()[span(&text, rng)]),
            _ => text.replace_range(place, one_of(SPLINTERS, rng)),
        }
    }
    text
}

/// So many mangled samples, and more if the environment asks.
pub fn mutants(samples: &[String], count: usize) -> impl Iterator<Item = String> {
    let mut rng = ChaCha8Rng::seed_from_u64(setting("CUBESIFT_TEST_SEED") as u64);
    let chosen = samples.iter().cycle().take(count * setting("CUBESIFT_TEST_ROUNDS"));
    chosen.map(move |text| mangled(text, samples, &mut rng))
}

/// Gives `read` mangled samples, some of which it must accept and some refuse.
fn fuzz(samples: &[String], count: usize, read: impl Fn(&str) -> Result<(), Error>) {
    let is_accepted = |text: &str| {
        let Err(error) = read(text) else { return true };
        let shown = error.to_text(false);
        assert_ne!(error.kind(), ErrorKind::Internal);
        assert!(shown.starts_with("error") && !shown.contains('\x1b'), "{shown:?}");
        false
    };
    let (mut verdicts, mut failures) = ([0; 2], Vec::new());
    for text in mutants(samples, count) {
        match catch_unwind(AssertUnwindSafe(|| is_accepted(&text))) {
            Ok(accepted) => verdicts[usize::from(accepted)] += 1,
            Err(_) if failures.len() == 10 => break,
            Err(_) => failures.push(text),
        }
    }
    assert_eq!(failures, [""; 0]);
    assert!(verdicts.iter().all(|&verdict| verdict > count / 100), "{verdicts:?}");
}

fn inputs(file: &str) -> Vec<String> {
    rows(file).into_iter().map(|mut row| row.remove(0)).collect()
}

#[test]
fn cycles() {
    fuzz(&inputs("perms.tsv"), 3000, |text| {
        let perm = read_perm(text, text.len() % 2 == 0)?.perm;
        assert_eq!(perm.to_string().parse::<Perm>().unwrap(), perm);
        Ok(())
    });
}

#[test]
fn presentations() {
    let samples = ["a, b | a^2, b^3, (a b)^5", "<x1,y : x1⁴ = y^{-2} = 1, [x1, y'] = y^x1>"]
        .map(String::from);
    fuzz(&samples, 3000, |text| {
        let presentation: cubesift::group::Presentation = text.parse()?;
        assert_eq!(presentation.to_string().parse().as_ref(), Ok(&presentation));
        Ok(())
    });
}

#[test]
fn moves() {
    let other = Puzzle::parse("other", "é = (1,2)\nR = (1,2,3,4,5)\nR2 = (2,3)\nU = (5,6)", false);
    let large = cubesift::puzzle::catalogue::find("cube4").unwrap().unwrap();
    for puzzle in [Puzzle::rubik(), Puzzle::pocket(), &large, &other.unwrap()] {
        fuzz(&inputs("algs.tsv"), 1500, |text| {
            let moves = puzzle.read_alg(text)?;
            assert_eq!(puzzle.read_alg(&moves.to_string()).unwrap().perm(), moves.perm());
            if moves.len() < 1000 {
                let steps = moves.moves().map(|one| one.perm()).collect_vec();
                assert_eq!(steps.iter().product::<Perm>(), moves.perm());
            }
            Ok(())
        });
    }
}

#[test]
fn states() {
    let samples = ["states.tsv", "states.tsv", "algs.tsv", "perms.tsv"].map(inputs).concat();
    let readers = [
        StateReader::new(None),
        StateReader::new(None).held_still(),
        StateReader::new(Some(Puzzle::pocket())).notation(Some(Notation::Stickers)),
    ];
    let repairs_work = |fault: &Fault| {
        let repairs = fault.diagnosis.iter().flat_map(|diagnosis| &diagnosis.repairs);
        // A repair is spelt in the user's symbols, and punctuation needs its context.
        let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
        for repair in repairs.filter(|repair| is_plain(&repair.stickers)) {
            assert!(readers[0].read(&repair.stickers).is_ok(), "{repair:?}");
        }
    };
    fuzz(&samples, 2000, |text| {
        let [state, ..] = readers.each_ref().map(|r| r.read(text).inspect_err(repairs_work));
        let state = state?;
        state.cube()?;
        let stickers = Stickers::of(&state.perm, state.puzzle.cube_size().unwrap());
        assert_eq!(readers[0].read(&stickers.to_string()).unwrap().perm, state.perm);
        Ok(())
    });
}

#[test]
fn pieces_reconstructions_and_links() {
    let samples = crate::notation::pasted::SAMPLES.map(|(text, _)| text.to_owned());
    for reader in [StateReader::new(None), StateReader::new(None).niss(true)] {
        fuzz(&samples, 2000, |text| {
            let state = reader.read(text)?;
            assert_eq!(reader.read(&state.held.to_string())?.held, state.held);
            Ok(())
        });
    }
}

#[test]
fn sheets() {
    let rows = ["T,R U,\"a, b\"", "Ub;[R, U];", "\"Ua perm\",\"F2 U\",3", "é\t(UF UR UB)\tx"];
    let rows = mutants(&rows.map(str::to_owned), 1000).join("\n").replace('\0', "");
    for (header, flags) in [("Case,Alg,Note\n", &[][..]), ("", &[]), ("", &["--column", "2"])] {
        let run = piped(
            &[&["check", "--json", "--batch", "-"], flags].concat(),
            header.to_owned() + &rows,
        );
        let solvable = run.objects().iter().filter(|row| row["solvable"] == true).count();
        assert!(
            matches!(run.status, 2 | 3) && solvable > 20,
            "{} {solvable} {}",
            run.status,
            run.err
        );
    }
}

#[test]
fn generator_files() {
    let samples = GENERATOR_FILES.into_iter().chain(["gap-wrapped.txt"]).map(sample).collect_vec();
    fuzz(&samples, 7000, |text| {
        let puzzle = Puzzle::parse("", text, false)?;
        let group = puzzle.group();
        let letters = (0..group.generators().len()).zip([2, -1, 1].into_iter().cycle());
        let word: Word =
            letters.map(|(generator, exponent)| Letter { generator, exponent }).collect();
        let moves = puzzle.read_alg(&word.text(group.names())).unwrap();
        assert_eq!(moves.perm(), word.evaluate(group.generators()));
        Ok(())
    });
}

#[test]
fn the_language() {
    let examples = topics().iter().flat_map(|topic| topic.builtins).map(|b| b.example.to_owned());
    let samples = examples.chain(sample("script.txt").lines().map(str::to_owned)).collect_vec();
    fuzz(&samples, 3000, |text| {
        let mut interpreter = Interpreter::default();
        let control = Control::new().with_time_limit(Duration::from_millis(20));
        assert!(text.is_char_boundary(interpreter.complete(text, text.len()).start));
        let values = interpreter.eval(text, &control);
        assert!(values.is_err() || !is_incomplete(text) || interpreter.has_quit());
        for value in values? {
            value.to_text(true, &control)?;
            if matches!(value.type_name(), "integer" | "permutation" | "text") {
                let again = interpreter.eval(&value.to_string(), &Control::new());
                let is_one_line = !value.to_string().contains(['\n', '\r']);
                assert!(!is_one_line || again.unwrap()[0].to_string() == value.to_string());
            }
        }
        Ok(())
    });
}

#[test]
fn batch_lines() {
    let cells = ["states.tsv", "algs.tsv", "perms.tsv"].map(inputs).concat();
    let row = |(n, cell)| [format!("{n},\"{cell}\",,"), format!("{n}. {cell}")];
    let lines = mutants(&cells.iter().enumerate().flat_map(row).collect_vec(), 1000).join("\n");
    let marked = format!("\u{feff}No.,state\n{lines}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let narrow = format!("{:512}\n{lines}", "R").into_bytes();
    for mut bytes in [wide, narrow] {
        // Breaks the encoding here and there.
        bytes.iter_mut().skip(1001).step_by(998).for_each(|byte| *byte = 0xdc);
        let run = piped(&["check", "--json", "--batch", "-"], bytes);
        let objects = run.objects();
        assert!(matches!(run.status, 2 | 3) && objects.len() > 900, "{} {}", run.status, run.err);
        assert!(objects.iter().all(|object| object["input"].is_string()));
    }
}
