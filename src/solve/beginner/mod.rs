//! Layer by layer, as a person learns it. `course.rs` has the cases, and this file follows them.
//!
//! The stages are a chain of subgroups, like the levels of Schreier–Sims, and the cases of a stage
//! lead from each coset into the next subgroup. Every algorithm is a commutator or a conjugate,
//! which is why it disturbs so little.

mod course;

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::answer::{Answer, Lesson, Solution, Stage, Step};
use super::found::Found;
use super::options::Method;
use super::request::Request;
use crate::cube::shape::RUBIK;
use crate::cube::{Face, piece_points};
use crate::{Alg, Control, Error, Perm, Puzzle, Result, State};
use course::{STAGES, Sign};

/// More steps than a piece, or a stage of the last layer, ever needs.
const MOST_STEPS: usize = 8;

/// A stage of the course with its names looked up.
struct Prepared {
    text: &'static course::Stage,
    keeps: Vec<Vec<usize>>,
    algs: Vec<Alg>,
    states_left: BigUint,
}

static COURSE: LazyLock<Vec<Prepared>> = LazyLock::new(|| {
    let (mut group, control) = (Puzzle::rubik().group().clone(), Control::new());
    let prepare = |text: &'static course::Stage| {
        let keeps = text.keeps.split(',').map(stickers).collect_vec();
        for set in &keeps {
            group = group.set_stabilizer(set, &control)?;
        }
        let algs = text.cases.iter().map(|case| moves(case.alg)).collect();
        Ok(Prepared { text, keeps, algs, states_left: group.order(&control)? })
    };
    STAGES.iter().map(prepare).collect::<Result<_>>().expect("nothing stops or limits this")
});

/// No turn, and the three turns, of the whole cube and of its top.
static SPINS: LazyLock<[[Alg; 4]; 2]> =
    LazyLock::new(|| [["", "y", "y'", "y2"], ["", "U", "U'", "U2"]].map(|all| all.map(moves)));

fn moves(text: &str) -> Alg {
    Puzzle::rubik().read_alg(text).expect("the course is written in moves")
}

fn sticker(name: &str) -> usize {
    piece_points(name, 3).expect("the course names pieces")[0]
}

fn stickers(names: &str) -> Vec<usize> {
    names.split_whitespace().map(sticker).collect()
}

fn piece(sticker: usize) -> &'static [usize] {
    RUBIK.piece_at(sticker).unwrap_or_default()
}

/// The cube in the learner's hands.
#[derive(Clone)]
struct Hands {
    /// As it would be seen in the first grip.
    state: Perm,
    /// The rotation from that grip to the present one.
    grip: Perm,
}

impl Hands {
    /// The state with its places and its stickers named by the present grip.
    fn seen(&self) -> Perm {
        self.state.conjugate(&self.grip)
    }

    fn after(&self, spin: &Alg, turns: &Alg) -> Self {
        let grip = &self.grip * &spin.perm();
        Self { state: &self.state * &turns.perm().conjugate(&grip.inverse()), grip }
    }

    fn keeps(&self, set: &[usize]) -> bool {
        set.iter().all(|&point| set.contains(&self.state.image(point)))
    }

    /// Whether `sign` is seen. `about` are the stickers of the piece, or of the stage, in the first grip.
    fn shows(&self, sign: &Sign, about: &[usize]) -> bool {
        let (seen, about) =
            (self.seen(), about.iter().map(|&point| self.grip.image(point)).collect_vec());
        let lies_on = |own: usize, place: &str| piece(sticker(place)).contains(&seen.image(own));
        let face_at = |place: usize| seen.inverse().image(place) / 9;
        match *sign {
            Sign::At(home, place) => {
                piece(about[0]).contains(&sticker(home))
                    && seen.image(sticker(home)) == sticker(place)
            }
            Sign::Stuck(place) => lies_on(about[0], place),
            Sign::Matching(places) => {
                let matching = about.into_iter().filter(|&place| face_at(place) == place / 9);
                matching.sorted().eq(stickers(places).into_iter().sorted())
            }
            Sign::Anchored(home) => lies_on(sticker("UFR"), "UFR") && lies_on(sticker(home), "UFL"),
            Sign::Adrift => about.iter().all(|&own| !piece(own).contains(&seen.image(own))),
            Sign::Top(place) => face_at(sticker(place)) == sticker("U") / 9,
        }
    }
}

/// Follows the course for one cube.
struct Teacher {
    /// Of the faces in the first grip.
    colours: [&'static str; 6],
}

impl Teacher {
    /// The steps after which all the `sets` are kept, and the cube that they leave.
    fn steps(
        &self,
        stage: &Prepared,
        sets: &[Vec<usize>],
        mut hands: Hands,
    ) -> Result<(Vec<Step>, Hands)> {
        let (about, mut steps) = (sets.concat(), Vec::new());
        let is_done = |hands: &Hands| sets.iter().all(|set| hands.keeps(set));
        let [spins, tops] = &*SPINS;
        let spins = &spins[..if stage.text.may_regrip { 4 } else { 1 }];
        while !is_done(&hands) {
            let cases = stage.text.cases.iter().zip(&stage.algs);
            let fits = |((case, alg), top, spin): &((&course::Case, &Alg), &Alg, &Alg)| {
                let ready = hands.after(spin, top);
                let may_turn_top =
                    top.is_empty() || !matches!(case.sign, Sign::Anchored(_) | Sign::Adrift);
                may_turn_top
                    && ready.shows(&case.sign, &about)
                    && (!alg.is_empty() || is_done(&ready))
            };
            let found = iproduct!(cases, tops, spins)
                .filter(fits)
                .min_by_key(|((case, _), top, _)| (matches!(case.sign, Sign::Stuck(_)), top.len()));
            let lost = || Error::internal("the beginner's course has no case for this cube");
            let ((case, algorithm), top, spin) =
                found.filter(|_| steps.len() < MOST_STEPS).ok_or_else(lost)?;
            let written: Alg = algorithm.moves().map(|one| one.reduced()).collect();
            let written = written.simplified(&Control::new())?;
            let (ready, turns) = (hands.after(spin, top), top.clone().then(&written));
            let followed = match case.sign {
                Sign::Top(place) => {
                    vec![ready.grip.inverse().image(ready.seen().inverse().image(sticker(place)))]
                }
                _ => about.clone(),
            };
            steps.push(Step {
                piece: self.name(&followed),
                look: self.in_colours(case.look, &ready.grip),
                setup: spin.clone().then(top),
                algorithm: algorithm.clone(),
                written,
                alg: in_first_grip(&turns, &ready.grip),
                stickers: followed.iter().flat_map(|&own| piece(own)).copied().unique().collect(),
            });
            hands = hands.after(spin, &turns);
        }
        Ok((steps, hands))
    }

    /// The steps of a stage. Of several pieces, the one that takes the fewest moves comes first.
    fn stage(&self, stage: &Prepared, mut hands: Hands) -> Result<(Vec<Step>, Hands)> {
        if !stage.text.is_by_pieces {
            return self.steps(stage, &stage.keeps, hands);
        }
        let mut steps = Vec::new();
        loop {
            let unsolved = stage.keeps.chunks(1).filter(|sets| !hands.keeps(&sets[0]));
            let ways: Vec<_> =
                unsolved.map(|sets| self.steps(stage, sets, hands.clone())).try_collect()?;
            let length = |(steps, _): &(Vec<Step>, Hands)| {
                steps.iter().map(|step| step.alg.len()).sum::<u64>()
            };
            let Some((more, after)) = ways.into_iter().min_by_key(length) else {
                return Ok((steps, hands));
            };
            steps.extend(more);
            hands = after;
        }
    }

    /// `the white-green edge`, or for several pieces `the yellow edges`.
    fn name(&self, stickers: &[usize]) -> String {
        let kind = if piece(stickers[0]).len() == 2 { "edge" } else { "corner" };
        let colour = |&point: &usize| self.colours[Face::NET[point / 9] as usize];
        match stickers {
            &[one] => format!("the {} {kind}", piece(one).iter().map(colour).join("-")),
            _ => format!("the {} {kind}s", self.colours[Face::U as usize]),
        }
    }

    /// `text` with the colours that the faces have in this `grip`.
    fn in_colours(&self, text: &str, grip: &Perm) -> String {
        let places = RUBIK.face_images(grip).into_iter().zip(self.colours);
        places.fold(text.to_owned(), |text, (place, colour)| {
            text.replace(&format!("{{{}}}", place.letter()), colour)
        })
    }
}

/// The turns of faces that do in the first grip what `turns` do in this one.
fn in_first_grip(turns: &Alg, grip: &Perm) -> Alg {
    let (rubik, back) = (Puzzle::rubik(), grip.inverse());
    let turn = |one: crate::Move| {
        let face = one.once().conjugate(&back);
        let (name, _) = rubik.moves().find(|&(_, perm)| *perm == face)?;
        Some(rubik.find_move(name)?.with_amount(one.amount()).reduced())
    };
    turns.moves().filter_map(turn).collect()
}

/// The answer to a request for this method. `state` is that of the request, relative to its target.
pub(super) fn solve(state: &State, request: &Request, control: &Control) -> Result<Answer> {
    let is_plain = !request.needs_search()
        && request.moves.is_none()
        && request.target.is_none()
        && request.count <= 1;
    if !is_plain || state.puzzle.group().generators() != Puzzle::rubik().group().generators() {
        let message = "the method beginner gives one solution of a whole 3x3x3, by all its faces";
        return Err(Error::syntax(message).help("leave out --method, or the other options"));
    }
    state.cube()?;
    let (course, start) = (&*COURSE, control.now());
    let usual = RUBIK.face_images(&state.held.inverse()).map(Face::colour);
    let teacher = Teacher { colours: request.face_colours.unwrap_or(usual) };
    let (mut hands, mut stages) =
        (Hands { state: state.perm.clone(), grip: Perm::identity() }, Vec::new());
    for stage in course {
        let steps;
        (steps, hands) = teacher.stage(stage, hands)?;
        let alg = steps.iter().fold(Alg::default(), |all, step| all.then(&step.alg));
        let length = request.metric.length(&alg.turns().unwrap_or_default());
        let goal = teacher.in_colours(stage.text.goal, &hands.grip);
        let lesson = Lesson {
            goal,
            subgroup: stage.text.subgroup,
            states_left: stage.states_left.clone(),
            steps,
        };
        let title = teacher.in_colours(stage.text.title, &hands.grip);
        stages.push(Stage { title, alg, length, is_inverse: false, lesson: Some(lesson) });
    }
    let alg = stages.iter().fold(Alg::default(), |all, stage| all.then(&stage.alg));
    if !(&state.perm * &alg.perm()).is_identity() {
        return Err(Error::internal("the beginner's moves do not solve the cube"));
    }
    let length = stages.iter().map(|stage| stage.length).sum();
    let mut answer = Answer::new([], 0, Method::Beginner, request.metric);
    answer.solutions.push(Solution { stages, optimal: length == 0, ..Solution::new(alg, length) });
    let [up, _, front, ..] = teacher.colours;
    let grip = format!(
        "the steps name the colours of a cube that is held with {up} on top and {front} in front"
    );
    answer.notes.extend(request.face_colours.is_none().then_some(grip));
    answer.stopped = request.max_length.filter(|&most| length > most).map(Found::none_within);
    Ok(Answer { elapsed: control.since(start), ..answer })
}
