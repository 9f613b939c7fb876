//! The lists beside all sequences, tried one by one and judged by the manual's words.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use cubesift::solve::Method;
use cubesift::{
    Control, Engine, ErrorKind, Goal, GoalReader, Group, Metric, Pattern, Perm, Puzzle, Request,
    State,
};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// A power of the move with this number.
type Turn = (usize, Perm);
type Length<'a> = &'a dyn Fn(&[Turn]) -> usize;
type Test<'a> = &'a dyn Fn(&Perm) -> bool;

struct Judge<'a> {
    turns: Vec<Turn>,
    moves: Vec<Perm>,
    length: Length<'a>,
    is_goal: Test<'a>,
}

fn product(turns: &[Turn]) -> Perm {
    turns.iter().map(|(_, perm)| perm).product()
}

fn commute(a: &Perm, b: &Perm) -> bool {
    a * b == b * a
}

impl<'a> Judge<'a> {
    fn new(moves: Vec<Perm>, length: Length<'a>, is_goal: Test<'a>) -> Self {
        let powers = |(number, perm): (usize, &Perm)| {
            (1..)
                .map(|n| perm.pow(n))
                .take_while(|power| !power.is_identity())
                .map(|power| (number, power))
                .collect_vec()
        };
        Self { turns: moves.iter().enumerate().flat_map(powers).collect(), moves, length, is_goal }
    }

    /// All orders of a sequence, as places in `turns`.
    fn orders(&self, sequence: Vec<usize>) -> BTreeSet<Vec<usize>> {
        let (mut all, mut open) = (BTreeSet::new(), vec![sequence]);
        while let Some(order) = open.pop() {
            for at in (1..order.len()).filter(|_| !all.contains(&order)) {
                let [a, b] = [at - 1, at].map(|at| self.turns[order[at]].0);
                if a != b && commute(&self.moves[a], &self.moves[b]) {
                    open.push(order.clone());
                    open.last_mut().unwrap().swap(at - 1, at);
                }
            }
            all.insert(order);
        }
        all
    }

    fn spelt(&self, sequence: &[usize]) -> Vec<Turn> {
        sequence.iter().map(|&turn| self.turns[turn].clone()).collect()
    }

    /// The least order of each solution of at most this `length`.
    fn solutions(
        &self,
        sequence: &mut Vec<usize>,
        perm: &Perm,
        length: usize,
        most: usize,
    ) -> BTreeSet<Vec<usize>> {
        if (self.is_goal)(perm) {
            let orders = self.orders(sequence.clone());
            let is_plain = |turns: Vec<Turn>| {
                turns.iter().tuple_windows().all(|(a, b)| a.0 != b.0)
                    && (0..turns.len()).all(|end| !(self.is_goal)(&product(&turns[..end])))
            };
            let is_listed = orders.iter().all(|order| is_plain(self.spelt(order)))
                && (self.length)(&self.spelt(sequence)) <= length;
            return orders.into_iter().take(usize::from(is_listed)).collect();
        }
        let mut found = BTreeSet::new();
        for (turn, (number, power)) in self.turns.iter().enumerate() {
            if sequence.len() < most
                && sequence.last().is_none_or(|&last| self.turns[last].0 != *number)
            {
                sequence.push(turn);
                found.append(&mut self.solutions(sequence, &(perm * power), length, most));
                sequence.pop();
            }
        }
        found
    }

    /// Compares the lists up to `length`, in sequences of at `most` so many turns. Gives their size.
    fn compare(&self, mut request: Request, length: usize, most: usize) -> usize {
        let expected = self.solutions(&mut Vec::new(), &Perm::identity(), length, most);
        let (mut found, control) = (Vec::new(), Control::new());
        request.max_length = Some(length);
        let listing = Engine::new().algs(&request, &control, |solution| {
            found.push(solution);
            ControlFlow::Continue(())
        });
        assert!(listing.is_ok_and(|listing| listing.stopped.is_none()) || expected.is_empty());
        assert!(found.is_sorted_by_key(|solution| solution.length));
        let least = |solution: &cubesift::Solution| {
            let places = solution
                .alg
                .moves()
                .map(|one| self.turns.iter().position(|(_, perm)| *perm == one.perm()).unwrap());
            let sequence = places.collect_vec();
            assert_eq!((self.length)(&self.spelt(&sequence)), solution.length);
            self.orders(sequence).pop_first().unwrap()
        };
        assert_eq!(
            found.iter().map(least).sorted().collect_vec(),
            Vec::from_iter(expected),
            "{request:?}"
        );
        found.len()
    }
}

fn wrong(seen: &Pattern, wanted: &Pattern) -> usize {
    let differ = |&(&a, &b): &(&u32, &u32)| a != b && a != Pattern::ANY && b != Pattern::ANY;
    seen.colours().iter().zip(wanted.colours()).filter(differ).count()
}

/// Three moves of small order on a few pieces, which have two stickers each if they are `doubled`.
fn random_puzzle(rng: &mut ChaCha8Rng, doubled: bool) -> Puzzle {
    let (pieces, sides) = if doubled { (4, 2) } else { (7, 1) };
    loop {
        let mut one = |name: &str| {
            let mut slots = (0..pieces).collect_vec();
            slots.shuffle(rng);
            let cycle = Perm::from_cycles([&slots[..rng.random_range(2..=4)]]).unwrap();
            let flipped = rng.random_range(0..2 * pieces);
            let image = |point: usize| {
                cycle.image(point / sides) * sides
                    + (point + usize::from(point / sides == flipped)) % sides
            };
            (name.to_owned(), Perm::from_images((0..pieces * sides).map(image)).unwrap())
        };
        let group = Group::on_points(pieces * sides, ["a", "b", "c"].map(&mut one));
        let powers = group
            .generators()
            .iter()
            .flat_map(|g| (1..5).map(|n| g.pow(n)).take_while(|p| !p.is_identity()));
        if powers.clone().all_unique() && group.generators().iter().all(|g| g.order() <= 4u8.into())
        {
            return Puzzle::new("random", group);
        }
    }
}

#[test]
fn colours_masks_and_wildcards_of_random_puzzles() {
    let (mut rng, control, mut totals) = (ChaCha8Rng::seed_from_u64(1), Control::new(), [0; 2]);
    for round in 0..400 {
        let puzzle = random_puzzle(&mut rng, round % 2 == 0);
        let degree = puzzle.group().degree();
        let mut target = (0..degree).map(|_| rng.random_range(0..2 + round % 5)).collect_vec();
        let mut start = Pattern::from(target.clone())
            .after(&puzzle.group().random(&mut rng, &control).unwrap())
            .unwrap();
        start.colours_mut().swap(0, usize::from(round % 3 == 0));
        for _ in 0..round % 4 {
            let open = if round % 7 < 2 { start.colours_mut() } else { &mut target[..] };
            open[rng.random_range(0..degree)] = Pattern::ANY;
        }
        let (target, wildcards) =
            (Pattern::from(target), [0, 0, 2, 0, 1, 0, 3][round as usize % 7]);
        let is_goal = |perm: &Perm| wrong(&start.after(perm).unwrap(), &target) <= wildcards;
        let mut request = Request::from_colours(&puzzle, start.clone());
        (request.goals, request.wildcards) = (vec![Goal::pattern(target.clone())], wildcards);
        totals[0] +=
            Judge::new(puzzle.group().generators().to_vec(), &|turns| turns.len(), &is_goal)
                .compare(request.clone(), 4, 4);

        // Whether it can be done at all, and by each method.
        let is_possible = puzzle.group().elements(&control).unwrap().iter().any(is_goal);
        for method in [None, Some(Method::Optimal), Some(Method::Minkwitz)] {
            request.method = method;
            match Engine::new().solve(&request, &control) {
                Ok(answer) => assert!(is_goal(&answer.best().alg.perm()), "{request:?}"),
                Err(error) => assert!(
                    !is_possible && error.kind() == ErrorKind::NotAMember,
                    "{error} {request:?}"
                ),
            }
        }
        totals[1] += usize::from(!is_possible);
    }
    assert!(totals[0] > 1000 && totals[1] > 10, "{totals:?}");
}

#[test]
fn subgroups_of_random_puzzles() {
    let (mut rng, control, mut total) = (ChaCha8Rng::seed_from_u64(2), Control::new(), 0);
    for round in 0..150 {
        let puzzle = random_puzzle(&mut rng, round % 2 == 0);
        let mut random = || puzzle.group().random(&mut rng, &control).unwrap();
        let (state, subgroup) =
            (random(), Group::new((0..round % 3).map(|_| random().pow(1 + round % 2))));
        let is_goal = |perm: &Perm| subgroup.contains(&(&state * perm), &control).unwrap();
        let mut request = Request::new(State::from_perm(&puzzle, state.clone()).unwrap());
        request.goals = vec![Goal::subgroup(subgroup.clone())];
        total += Judge::new(puzzle.group().generators().to_vec(), &|turns| turns.len(), &is_goal)
            .compare(request, 5, 5);
    }
    assert!(total > 500);
}

#[test]
fn steps_and_metrics_of_the_cube() {
    let (rubik, mut rng, control) = (Puzzle::rubik(), ChaCha8Rng::seed_from_u64(3), Control::new());
    let perms =
        |names: &str| rubik.read_alg(names).unwrap().moves().map(|one| one.perm()).collect_vec();
    let quarters = |turns: &[Turn]| {
        turns.iter().map(|(_, perm)| if perm.order() == 2u8.into() { 2 } else { 1 }).sum()
    };
    let axes = |turns: &[Turn]| turns.chunk_by(|a, b| commute(&a.1, &b.1)).count();
    let blocks =
        |turns: &[Turn]| {
            turns
                .iter()
                .map(|(_, perm)| {
                    if *perm == perms("M")[0].pow(2) || perms("M M'").contains(perm) {
                        2
                    } else {
                        1
                    }
                })
                .sum()
        };
    let rules: [(Metric, &str, Length<'_>, usize); 5] = [
        (Metric::Half, "U D R L F B", &|turns| turns.len(), 4),
        (Metric::Quarter, "U D R L F2 B", &quarters, 4),
        (Metric::Axial, "U D R L F B", &axes, 2),
        (Metric::Slice, "U R M F Rw", &|turns| turns.len(), 4),
        (Metric::Block, "U R M F", &blocks, 4),
    ];
    let first_block = [12, 13, 14, 15, 16, 17, 21, 24, 41, 44, 45, 48, 51];
    let cross = [46, 48, 49, 50, 52, 13, 16, 22, 25, 31, 34, 40, 43, 4];
    let subgroup = |names: &str| Group::new(perms(names));
    let groups = [
        subgroup("U D R L F2 B2"),
        subgroup("U D R2 L2 F2 B2"),
        subgroup("U2 D2 R2 L2 F2 B2"),
        subgroup("R U"),
    ];
    let goals: [(&str, Test<'_>); 6] = [
        ("first-block", &|perm| first_block.iter().all(|&point| perm.image(point) == point)),
        ("cross", &|perm| cross.iter().all(|&point| perm.image(point) == point)),
        ("eo", &|perm| groups[0].contains(perm, &control).unwrap()),
        ("dr", &|perm| groups[1].contains(perm, &control).unwrap()),
        ("htr", &|perm| groups[2].contains(perm, &control).unwrap()),
        ("<R, U>", &|perm| groups[3].contains(perm, &control).unwrap()),
    ];
    for ((metric, names, length, most), (name, is_done)) in
        rules.into_iter().cartesian_product(goals)
    {
        let faces = perms("U R F2");
        let state: Perm = (0..most).map(|_| faces.choose(&mut rng).unwrap()).product();
        let mut request = Request::new(State::from_perm(rubik, state.clone()).unwrap());
        (request.metric, request.moves) = (metric, Some(names.into()));
        request.goals = GoalReader::new(rubik).read(name).unwrap();
        let is_goal = |perm: &Perm| is_done(&(&state * perm));
        let found = Judge::new(perms(names), length, &is_goal).compare(request, most, 4);
        assert!(found > 0 || metric == Metric::Quarter, "{metric:?} {name}");
    }
}

#[test]
fn free_turns_of_u() {
    let rubik = Puzzle::rubik();
    let perm = |moves: &str| rubik.read_alg(moves).unwrap().perm();
    let turns = ["", "U", "U2", "U'"].map(perm);
    for (state, names, most) in [
        ("U M2 U M2 U2 M2 U M2", "M U", 9),
        ("U R U R' U R U2 R' U2", "R U", 9),
        ("U D R D' U2", "R U D", 5),
    ] {
        let is_goal = |core: &Perm| {
            turns
                .iter()
                .cartesian_product(&turns)
                .any(|(a, b)| (perm(state) * a * core * b).is_identity())
        };
        let moves = names.split(' ').map(perm).collect_vec();
        let state_perm = perm(state);
        let around = turns
            .iter()
            .cartesian_product(&turns)
            .map(|(a, b)| (b * &state_perm * a).inverse())
            .collect_vec();
        let is_solved = |core: &Perm| around.contains(core);
        let judge = Judge::new(moves, &|turns| turns.len(), &is_solved);
        let cores = judge.solutions(&mut Vec::new(), &Perm::identity(), most, most).into_iter();
        let starts_free = |order: &Vec<usize>| {
            order.first().is_some_and(|&turn| turns.contains(&judge.turns[turn].1))
        };
        let expected =
            cores.filter(|core| !judge.orders(core.clone()).iter().any(starts_free)).count();

        let (mut request, mut found) = (Request::new(state.parse().unwrap()), Vec::new());
        (request.auf, request.moves, request.max_length) = (true, Some(names.into()), Some(most));
        let keep = |solution| {
            found.push(solution);
            ControlFlow::Continue(())
        };
        Engine::new().algs(&request, &Control::new(), keep).unwrap();
        assert!(found.iter().all(|one| (perm(state) * one.alg.perm()).is_identity()
            && is_goal(&one.without_auf().perm())));
        assert!(found.len() == expected && expected > 0, "{state}: {} {expected}", found.len());
    }
}
