//! The REPL, through a pseudo-terminal.

use std::path::Path;

use itertools::Itertools;
use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

use crate::program::command;

struct Repl(PtySession);

impl Repl {
    fn start(history: &Path, colour: bool) -> Self {
        let mut command = command(&[]);
        command.env("TERM", "xterm").env("CUBESIFT_HISTORY", history);
        if colour {
            command.env_remove("NO_COLOR");
        }
        let options = Options { timeout_ms: Some(60_000), strip_ansi_escape_codes: false };
        let mut repl = Self(spawn_with_options(command, options).unwrap());
        repl.expect("tutorial").expect("> ");
        repl
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }

    /// Presses `keys` and Enter, and waits for `answer` and the next prompt.
    fn enter(&mut self, keys: &str, answer: &str) -> &mut Self {
        self.keys(keys).keys("\r").expect(answer).expect("\n").expect("> ")
    }
}

#[test]
fn a_session_outlives_mistakes_and_keeps_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let history = folder.path().join("history");
    let mut repl = Repl::start(&history, false);
    repl.enter("a = R U", "").enter("ordr(a)", "did you mean `order`?");
    repl.enter("elements(rubik)", "43,252,003,274,489,856,000").enter("quit()x", "error");
    repl.keys("order(a\r").expect("... ").enter(")", "105").enter("_ * 2", "210");
    repl.keys("half typed\x03").expect("\n").expect("> ");
    repl.enter("cycle_t\ta)", "list(15, 7, 7, 3)").enter("tutorial", "step 2 of");
    repl.enter("order(<R, U>)", "73,483,200").keys("\x04").0.exp_eof().unwrap();

    let mut again = Repl::start(&history, false);
    again.enter("\x1b[A", "73,483,200").keys("quit\r").0.exp_eof().unwrap();
}

#[test]
fn ctrl_c_stops_a_computation_and_keeps_the_variables() {
    let mut repl = Repl::start(Path::new(""), false);
    repl.keys("a = R U; 1000 + 1; growth(sym(12))\r").expect("1,001");
    repl.keys("\x03").expect("interrupted").expect("> ").enter("order(a)", "105");
}

#[test]
fn lines_that_arrive_together_are_all_run() {
    Repl::start(Path::new(""), false).keys("H = <R,\rU>\rorder(H)\r").expect("73,483,200");
}

#[test]
fn typing_is_highlighted() {
    Repl::start(Path::new(""), true).keys("sign(").expect("\x1b[1msign");
}

#[test]
fn highlights_keep_to_the_characters_of_any_text() {
    let pieces = ["order(", "R'", "12", "\"", "é", "’", "#", "\n", " ", "(", "in"];
    for text in itertools::repeat_n(pieces, 4).multi_cartesian_product().map(|p| p.concat()) {
        assert!(
            cubesift::lang::highlight(&text).into_iter().all(|(span, _)| text.get(span).is_some())
        );
    }
    assert!(!cubesift::lang::highlight("order(12)").is_empty());
}
