//! The 4x4x4 to the 7x7x7 by reduction, checked on a model of stickers that shares no code with it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cubesift::solve::Method;
use cubesift::tables::{Cache, Size};
use cubesift::{Control, Engine, ErrorKind, Progress, Request, StateReader};
use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use crate::engine::{puzzle, random_moves};
use crate::program::{cubesift, piped};

const FACES: &str = "URFDLB";

/// A cube's stickers, face by face and row by row.
struct Model {
    size: usize,
    places: Vec<[i32; 3]>,
}

impl Model {
    fn new(size: usize) -> Self {
        let n = size as i32;
        let place = |(face, row, column): (usize, i32, i32)| {
            let (down, right) = (2 * row + 1 - n, 2 * column + 1 - n);
            let sides =
                [[n, -down, -right], [right, -down, n], [-n, -down, right], [-right, -down, -n]];
            [[right, n, down], sides[0], sides[1], [right, -n, -down], sides[2], sides[3]][face]
        };
        Self { size, places: iproduct!(0..6, 0..n, 0..n).map(place).collect() }
    }

    fn solved(&self) -> String {
        FACES.chars().flat_map(|face| vec![face; self.size * self.size]).collect()
    }

    /// The place from which each sticker comes, for a turn of an outer block or a rotation.
    fn sources(&self, one: &str) -> Vec<usize> {
        let n = self.size as i32;
        let (face, layers) = match one.trim_end_matches(['2', '\'']).as_bytes() {
            [axis @ b'x'..=b'z'] => (b"RUF"[usize::from(axis - b'x')], n + 1),
            [face] => (*face, 1),
            [face, b'w'] => (*face, 2),
            [layers, face, b'w'] => (*face, i32::from(layers - b'0')),
            _ => panic!("{one} turns no outer block"),
        };
        let face = "RUFLDB".find(char::from(face)).unwrap();
        let (axis, end) = (face % 3, if face < 3 { 1 } else { -1 });
        let quarters = 1 + usize::from(one.ends_with('2')) + 2 * usize::from(one.ends_with('\''));
        let source = |&(mut at): &[i32; 3]| {
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            for _ in 0..quarters * usize::from(end * at[axis] > n - 2 * layers) {
                (at[a], at[b]) = (-end * at[b], end * at[a]);
            }
            self.places.iter().position(|&place| place == at).unwrap()
        };
        self.places.iter().map(source).collect()
    }

    fn after(&self, stickers: &str, moves: &str) -> String {
        moves.split_whitespace().fold(stickers.into(), |now, one| moved(&now, &self.sources(one)))
    }

    fn blocks(&self) -> String {
        let block = |(layers, face)| {
            [format!("{face}"), format!("{face}w"), format!("3{face}w")][layers as usize].clone()
        };
        iproduct!(0..self.size as u8 / 2, FACES.chars()).map(block).join(" ")
    }

    fn scrambled(&self, length: usize, rng: &mut ChaCha8Rng) -> String {
        self.after(&self.solved(), &random_moves(&self.blocks(), length, rng))
    }

    /// The length of the solution in `answer`, once it is seen to solve the `stickers`.
    fn replayed(&self, stickers: &str, answer: &Value) -> usize {
        let moves = answer["moves"].as_str().unwrap_or_else(|| panic!("{answer}"));
        assert_eq!(unnamed(&self.after(stickers, moves)), unnamed(&self.solved()), "{answer}");
        assert_eq!(answer["length"], moves.split_whitespace().count(), "{answer}");
        moves.split_whitespace().count()
    }

    /// All within so many moves of the `stickers`, whatever the colours are called.
    fn ball(&self, stickers: &str, radius: usize) -> HashSet<String> {
        let blocks = self.blocks();
        let moves = iproduct!(blocks.split(' '), ["", "2", "'"]);
        let moves =
            moves.map(|(name, amount)| self.sources(&format!("{name}{amount}"))).collect_vec();
        (0..radius).fold(HashSet::from([unnamed(stickers)]), |ball, _| {
            let next = iproduct!(&ball, &moves).map(|(now, one)| unnamed(&moved(now, one)));
            next.chain(ball.iter().cloned()).collect()
        })
    }
}

fn moved(stickers: &str, sources: &[usize]) -> String {
    sources.iter().map(|&source| char::from(stickers.as_bytes()[source])).collect()
}

/// The colours, numbered as they first appear.
fn unnamed(stickers: &str) -> String {
    let mut names = [0; 128];
    let mut count = b'0';
    let name = |colour: u8| {
        if names[usize::from(colour)] == 0 {
            count += 1;
            names[usize::from(colour)] = count;
        }
        char::from(names[usize::from(colour)])
    };
    stickers.bytes().map(name).collect()
}

fn batch(size: usize, options: &[&str], states: &[String]) -> Vec<Value> {
    let name = format!("cube{size}");
    let arguments = [&["solve", "--json", "-g", &name, "--batch", "-"], options].concat();
    let answers = piped(&arguments, states.join("\n")).objects();
    assert_eq!(answers.len(), states.len());
    answers
}

fn request(size: usize, stickers: &str) -> Request {
    Request::new(StateReader::new(Some(&puzzle(&format!("cube{size}")))).read(stickers).unwrap())
}

#[test]
fn random_states_are_solved_from_their_colours() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // A batch builds its tables whatever the time, and then makes one narrow search.
    for (size, count, most) in [(4, 6, 49), (5, 3, 82), (6, 1, 150), (7, 1, 200)] {
        let model = Model::new(size);
        let states = (0..count).map(|_| model.scrambled(200, &mut rng)).collect_vec();
        for (state, answer) in states.iter().zip(batch(size, &["--time", "1"], &states)) {
            assert!(model.replayed(state, &answer) <= most, "{answer}");
            assert_eq!(answer["method"], "reduction");
        }
    }
}

#[test]
fn parities_and_other_colour_schemes_are_solved() {
    let model = Model::new(4);
    let states = [
        "Rw2 B2 U2 Lw U2 Rw' U2 Rw U2 F2 Rw F2 Lw' B2 Rw2",
        "Rw2 R2 U2 Rw2 R2 Uw2 Rw2 R2 Uw2",
        "x y R U F2 D' L B2 U' R2 F D2 L' B U2",
    ];
    let recoloured = |c| char::from(b"GWOBYR"[FACES.find(c).unwrap()]);
    let states =
        states.map(|moves| model.after(&model.solved(), moves).chars().map(recoloured).collect());
    for (state, answer) in states.iter().zip(batch(4, &[], &states)) {
        assert!(model.replayed(state, &answer) <= 46, "{answer}");
    }
}

#[test]
fn short_scrambles_get_shortest_solutions() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (size, lengths) in [(4, &[1, 3, 5, 6, 6][..]), (5, &[2, 6, 6]), (6, &[5]), (7, &[3, 4])] {
        let model = Model::new(size);
        let states = lengths.iter().map(|&length| model.scrambled(length, &mut rng)).collect_vec();
        for ((state, answer), &most) in states.iter().zip(batch(size, &[], &states)).zip(lengths) {
            let length = model.replayed(state, &answer);
            assert!(length <= most && answer["optimal"] == true, "{answer}");
            if let Some(fewer) = length.checked_sub(1) {
                let near = model.ball(&model.solved(), fewer.div_ceil(2));
                assert!(near.is_disjoint(&model.ball(state, fewer / 2)), "{answer}");
            }
        }
    }
}

#[test]
fn impossible_colours_are_refused() {
    for size in 4..=7 {
        let (model, area) = (Model::new(size), size * size);
        // The corner URF, and the first pieces of the edges UF and UR.
        let (corner, front, right) =
            ([area - 1, area, 2 * area + size - 1], area - size + 1, 2 * size - 1);
        let cycled = |places: &[usize]| {
            let mut sources = (0..6 * area).collect_vec();
            places.iter().circular_tuple_windows().for_each(|(&to, &from)| sources[to] = from);
            moved(&model.solved(), &sources)
        };
        let states = [
            cycled(&corner),
            cycled(&corner[..2]),
            cycled(&[front, 2 * area + 1]),
            cycled(&[right, 4 * area + size + 1]),
            model.solved().replacen('U', "F", 1),
        ];
        let states = states.map(|state| model.after(&state, "Rw U Fw' D2 Lw B Uw R' Bw2 L"));
        for answer in batch(size, &[], &states) {
            assert!(answer.get("moves").is_none() && answer.get("error").is_some(), "{answer}");
        }
    }
}

#[test]
fn the_metric_follows_the_notation() {
    let length = |options: &[&str]| {
        cubesift(&[&["solve", "--json", "-g", "cube5"], options].concat()).object()["length"]
            .clone()
    };
    assert_eq!(length(&["Rw U"]), 2);
    assert_eq!(length(&["Rw 2U"]), 3);
    assert_eq!(length(&["R 2U"]), 2);
    assert_eq!(length(&["R 2U", "--metric", "block"]), 3);
    assert_eq!(length(&["Rw U", "--metric", "half"]), 3);
    assert_eq!(cubesift(&["solve", "--method", "reduction", "R U"]).status, 2);
}

#[test]
fn a_target_is_reached_in_its_own_grip() {
    let (model, mut rng) = (Model::new(4), ChaCha8Rng::seed_from_u64(3));
    let [state, target] = [(); 2].map(|()| random_moves(&model.blocks(), 120, &mut rng));
    let answer =
        cubesift(&["solve", "--json", "-g", "cube4", "--target", &target, &state]).object();
    let end =
        model.after(&model.solved(), &format!("{state} {}", answer["moves"].as_str().unwrap()));
    assert_eq!(end, model.after(&model.solved(), &target));
    assert!(answer["length"].as_u64().unwrap() <= 96, "{answer}");
}

#[test]
fn threads_do_not_change_the_answer_and_progress_is_reported() {
    let cache = Cache::at(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    let (engine, tasks) = (Engine::new().with_cache(cache), Arc::new(Mutex::new(HashSet::new())));
    let seen = tasks.clone();
    let control = Control::new().with_observer(move |progress| {
        if let Progress::Step { task, .. } = progress {
            seen.lock().unwrap().insert(task.to_owned());
        }
    });
    for size in [4, 5] {
        let request =
            request(size, &Model::new(size).scrambled(200, &mut ChaCha8Rng::seed_from_u64(4)));
        let moves = |threads| {
            let answer = engine.clone().with_threads(threads).solve(&request, &control).unwrap();
            answer.best().alg.to_string()
        };
        assert_eq!(moves(1), moves(3));
    }
    assert!(tasks.lock().unwrap().contains("searching through the phases"));
}

#[test]
fn tables_that_do_not_fit_the_time_or_the_memory_are_not_built() {
    let mut request = request(4, &Model::new(4).scrambled(200, &mut ChaCha8Rng::seed_from_u64(5)));
    // Each look at this clock takes a millisecond.
    let ticks = AtomicU64::new(0);
    let control =
        Control::new().with_clock(move || Duration::from_millis(ticks.fetch_add(1, Relaxed)));
    request.time = Some(Duration::from_millis(50));
    let answer = Engine::new().solve(&request, &control).unwrap();
    assert_ne!(answer.method, Method::Reduction);
    assert!(answer.best().length < 300, "{}", answer.best().length);
    assert!(answer.notes.iter().any(|note| note.contains("cannot be built in this time")));

    (request.time, request.memory) = (None, Some(Size(1 << 20)));
    request.method = Some(Method::Reduction);
    assert_eq!(Engine::new().solve(&request, &control).unwrap_err().kind(), ErrorKind::Limit);
}
