//! What kind of solve it was.
//!
//! csTimer stores no puzzle with a solve, only the scrambler that its session had last. So the
//! scramble decides wherever it can, and the session only where scrambles look alike.

use itertools::Itertools;

use super::export::{Session, Solve};
use super::moves::{Held, MoveReader, Step};
use super::scramblers::{OTHER_PUZZLES, Trainer, USUAL};
use crate::cube::{CubieCube, Face, Turn};
use crate::solve::cross;

/// The ways to solve a 3x3x3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Event {
    /// The usual speed solve.
    TwoHanded,
    /// With one hand.
    OneHanded,
    /// From memory.
    Blindfolded,
    /// For the shortest solution.
    FewestMoves,
    /// With the feet.
    Feet,
    /// On a scramble made for practising one step.
    Training,
}

/// Why a solve is left out of the analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Damaged,
    OtherSession,
    NoScramble,
    UnreadableScramble,
    OtherPuzzle,
    SeveralCubes,
    Event(Event),
    OtherDate,
    NoDate,
}

impl Skip {
    /// Its name under `--json`, and in words.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Damaged => ("damaged", "damaged: the time cannot be read"),
            Self::OtherSession => ("other-session", "in a session that was not chosen"),
            Self::NoScramble => ("no-scramble", "without a scramble"),
            Self::UnreadableScramble => ("unreadable-scramble", "with an unreadable scramble"),
            Self::OtherPuzzle => ("other-puzzle", "of another puzzle"),
            Self::SeveralCubes => ("several-cubes", "relay or multi-blind"),
            Self::Event(Event::TwoHanded) => ("two-handed", "two-handed"),
            Self::Event(Event::OneHanded) => ("one-handed", "one-handed"),
            Self::Event(Event::Blindfolded) => ("blindfolded", "blindfolded"),
            Self::Event(Event::FewestMoves) => ("fewest-moves", "fewest moves"),
            Self::Event(Event::Feet) => ("feet", "with feet"),
            Self::Event(Event::Training) => ("training", "with a training scramble"),
            Self::OtherDate => ("other-date", "outside the chosen dates"),
            Self::NoDate => ("no-date", "without a date to choose by"),
        }
    }
}

impl Event {
    /// The event of a session's usual-looking scrambles, by its scrambler, its other scrambles or
    /// its name.
    pub(super) fn of(session: &Session, reader: &mut MoveReader) -> Self {
        let name = session.name.to_lowercase();
        let words = name.split(|c: char| !c.is_alphabetic()).collect_vec();
        let is_named = |names: &[&str]| words.iter().any(|word| names.contains(word));
        // One blindfolded scramble in 24 has no wide turn, and a CSV file names no scrambler.
        let ends_wide =
            |solve: &&Solve| solve.scramble.trim_end_matches([' ', '2', '\'']).ends_with('w');
        let wide = session.solves.iter().filter(ends_wide).count();
        let mut scrambles = session.solves.iter().map(|solve| reader.steps(&solve.scramble));
        let are_padded = !session.solves.is_empty()
            && scrambles.all(|steps| steps.is_some_and(|steps| is_padded(&turns(&steps))));
        match session.settings.scrambler.as_str() {
            "333" if wide >= 5 && 4 * wide > 3 * session.solves.len() => Self::Blindfolded,
            _ if are_padded => Self::FewestMoves,
            "333oh" => Self::OneHanded,
            "333ni" | "r3ni" => Self::Blindfolded,
            "333fm" => Self::FewestMoves,
            "333ft" => Self::Feet,
            scrambler if Trainer::named(scrambler).is_some_and(|t| t.looks_whole) => Self::Training,
            _ if is_named(&["oh"]) || words.concat().contains("onehand") => Self::OneHanded,
            _ if is_named(&["bld", "blind", "blindfolded"]) => Self::Blindfolded,
            _ if is_named(&["fmc"]) => Self::FewestMoves,
            _ if is_named(&["feet"]) => Self::Feet,
            _ => Self::TwoHanded,
        }
    }
}

/// The event and the moves of a 3x3x3 scramble, in a session whose own event is `usual`.
pub fn judge(
    scramble: &str,
    scrambler: &str,
    usual: Event,
    reader: &mut MoveReader,
) -> Result<(Event, Vec<Step>), Skip> {
    if OTHER_PUZZLES.contains(&scrambler) {
        return Err(Skip::OtherPuzzle);
    }
    if scramble.trim().is_empty() {
        return Err(Skip::NoScramble);
    }
    if scramble.trim_start().starts_with("1)") && scramble.trim().contains('\n') {
        return Err(Skip::SeveralCubes);
    }
    let is_foreign = || scramble.contains(['/', '+', '-', 'w']) || !USUAL.contains(&scrambler);
    let steps = reader.steps(scramble).filter(|steps| !steps.is_empty());
    let Some(steps) = steps else {
        return Err(if is_foreign() { Skip::OtherPuzzle } else { Skip::UnreadableScramble });
    };
    let turns = turns(&steps);
    let faces = turns.iter().map(|turn| turn.face()).sorted().dedup().collect_vec();
    let within = |allowed: &[Face]| faces.iter().all(|face| allowed.contains(face));
    let has_half_turn = turns.iter().any(|turn| turn.quarters() == 2);
    // A blindfolded scramble ends in up to two wide turns; a big cube has them throughout.
    let from_first_wide = steps.iter().skip_while(|step| !step.is_wide()).count();

    let is_part = Trainer::named(scrambler).is_some_and(|trainer| trainer.looks_foreign);
    let is_pocket = within(&[Face::R, Face::U, Face::F]);
    let is_skewb_or_pyraminx = !has_half_turn
        && (within(&[Face::R, Face::U, Face::L, Face::B]) || faces.len() <= 4 && turns.len() >= 7);
    if from_first_wide > 2 || is_pocket || is_skewb_or_pyraminx {
        return if is_part { Ok((Event::Training, steps)) } else { Err(Skip::OtherPuzzle) };
    }
    let cube = Held::SOLVED.after(&steps).cube;
    let event = match usual {
        _ if is_padded(&turns) => Event::FewestMoves,
        _ if from_first_wide > 0 => Event::Blindfolded,
        _ if turns.len() >= 8 && is_nearly_solved(&cube) => Event::Training,
        Event::TwoHanded if !USUAL.contains(&scrambler) => {
            // Only a scramble that mixes the whole cube overrules the scrambler.
            let axes = turns.iter().filter(|t| t.quarters() != 2).map(|t| t.face().axis());
            let has_cross = Face::ALL.into_iter().any(|face| cross::is_solved(&cube, face));
            match turns.len() >= 15 && faces.len() >= 4 && !axes.into_iter().all_equal() {
                true if !has_cross => Event::TwoHanded,
                _ if has_cross || is_part => Event::Training,
                _ => return Err(Skip::OtherPuzzle),
            }
        }
        event => event,
    };
    Ok((event, steps))
}

/// The turns of single faces.
fn turns(steps: &[Step]) -> Vec<Turn> {
    steps.iter().filter(|step| !step.is_wide()).flat_map(Step::turns).collect()
}

/// Whether it starts and ends with R' U' F, as the WCA's scrambles for fewest moves do.
fn is_padded(turns: &[Turn]) -> bool {
    let is_padding = |end: &[Turn]| {
        let turns = end.iter().map(|turn| (turn.face(), turn.quarters()));
        turns.eq([(Face::R, 3), (Face::U, 3), (Face::F, 1)])
    };
    turns.len() > 6 && is_padding(&turns[..3]) && is_padding(&turns[turns.len() - 3..])
}

/// Whether no more than a last pair and a last layer are left.
fn is_nearly_solved(cube: &CubieCube) -> bool {
    let is_base =
        |face| cross::is_solved(cube, face) && cross::solved_pairs(cube, face).count() >= 3;
    Face::ALL.into_iter().any(is_base)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2";

    fn judged(scramble: &str, scrambler: &str, name: &str) -> &'static str {
        let mut session = Session { name: name.into(), ..Session::default() };
        session.settings.scrambler = scrambler.into();
        let mut reader = MoveReader::default();
        let verdict = judge(scramble, scrambler, Event::of(&session, &mut reader), &mut reader);
        verdict.map_or_else(|skip| skip, |(event, _)| Skip::Event(event)).names().0
    }

    #[test]
    fn the_scramble_overrules_the_session() {
        for (scramble, scrambler, expected) in [
            (FULL, "333", "two-handed"),
            (FULL, "444wca", "two-handed"),
            (FULL, "2gen", "two-handed"),
            (&format!("12\t{FULL}"), "333", "two-handed"),
            (&FULL.replace(' ', "").replace('\'', "’"), "333", "two-handed"),
            (&format!("{FULL} Rw Uw'"), "333", "blindfolded"),
            (&format!("{FULL} Rw2 F Uw' B L"), "333", "other-puzzle"),
            (&format!("1) {FULL}\n2) {FULL}"), "333", "several-cubes"),
            (&format!("{FULL} Q"), "333", "unreadable-scramble"),
            ("R' F U2 R F' U R2 U' F2", "333", "other-puzzle"),
            ("R U' B L' U R' B' L", "333", "other-puzzle"),
            ("U L' B R' U' L R B' l r' b", "333", "other-puzzle"),
            ("(1,0)/ (-3,3)/ (0,-1)", "333", "other-puzzle"),
            ("UR1- DR2+ ALL0+ y2 U3+", "333", "other-puzzle"),
            ("R++ D-- R-- D++ U'", "333", "other-puzzle"),
            ("R2 U R2 D' F2 L2 U' L2 D F2", "333", "training"),
            ("R U R' U R U2 R'", "oll", "training"),
            (&format!("R' U' F {FULL} R' U' F"), "333", "fewest-moves"),
            (&format!("R'U'F {FULL} R’ U’ F "), "333oh", "fewest-moves"),
            (&format!("R' U' F {FULL} R' U' F2"), "333", "two-handed"),
            ("U M2 U' M U2 M' U M", "lsemu", "training"),
            ("R Rw2 U' Rw U2 R' Rw' U", "RrU", "training"),
            ("R U2 F' R2 U F2 R' U' F", "3gen_F", "training"),
            ("R U2 L' U R2 L U' R' L2 U R", "3gen_L", "training"),
            ("U R2 D' F2 U2 L2 D B2 U' F2 L2 U R2 D2 B2 U'", "333drud", "training"),
            ("Rw2 U2 Rw2 Uw2 Rw2 Uw2 R", "444ll", "other-puzzle"),
            ("R U R' U R U2' R' F", "mgmll", "other-puzzle"),
            (" ", "333", "no-scramble"),
        ] {
            assert_eq!(judged(scramble, scrambler, "1"), expected, "{scramble}");
        }
    }

    #[test]
    fn the_session_decides_where_scrambles_look_alike() {
        assert_eq!(judged(FULL, "333oh", "1"), "one-handed");
        assert_eq!(judged(FULL, "333", "3x3 OH"), "one-handed");
        assert_eq!(judged(FULL, "333", "John"), "two-handed");
        assert_eq!(judged(FULL, "333ni", "1"), "blindfolded");
        assert_eq!(judged(FULL, "333fm", "1"), "fewest-moves");
        assert_eq!(judged(FULL, "easyc", "1"), "training");
        assert_eq!(judged(FULL, "mtl5ep", "1"), "training");
        assert_eq!(judged(FULL, "mrbl", "1"), "other-puzzle");
    }
}
