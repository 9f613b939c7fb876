//! What a request means by its start and its goal: in which grip, and in whose colours.

use ahash::AHashMap;
use itertools::Itertools;

use super::allowed_moves::in_frame;
use super::case::{Case, Target};
use crate::puzzle::{Mark, Variant};
use crate::{Alg, Error, ErrorKind, Move, Pattern, Perm, Puzzle, Request, Result};

/// The most turns of U that may be free.
const FREE_TURNS: i64 = 12;
/// The most moves of a state among which rotations are looked for.
const FOLLOWED: u64 = 10_000;

/// Which grips of the solved puzzle will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Grips {
    /// That of the state's frame.
    One,
    Any,
    /// Any, and the steps keep to the first.
    Regripped,
}

/// The number of places of the request's puzzle.
pub fn degree(request: &Request) -> Result<usize> {
    let own = request.state.puzzle.solved().colours().len();
    let degree = request.colours.as_ref().map_or(own, |colours| colours.colours().len());
    match request.state.held.degree().max(own) {
        needed if needed <= degree => Ok(degree),
        needed if request.colours.is_none() => Err(Error::new(
            ErrorKind::NotAMember,
            format!("the state moves point {needed}, and the puzzle has {own}"),
        )),
        _ => Err(wrong_length(degree, own)),
    }
}

fn wrong_length(found: usize, wanted: usize) -> Error {
    Error::new(
        ErrorKind::Length,
        format!("this pattern has {found} places, but {wanted} are needed"),
    )
}

/// The states that `request` may mean for `mark`, the likeliest first; none if only colours are given.
///
/// A cube is read afresh from its centres. If slices or wide turns have moved those, the user may
/// also mean the colours to stay as they were, and only rotations to change the grip. That comes
/// first if the centres that the mark names are at home: Roux's blocks do not mind where M is.
pub fn starts(request: &Request, mark: &Mark, grips: Grips) -> Vec<Perm> {
    let (state, puzzle) = (&request.state, &request.state.puzzle);
    let turned = || {
        let moves =
            state.alg.iter().filter(|alg| alg.len() <= FOLLOWED).flat_map(|alg| alg.moves());
        let grip =
            moves.filter(|one| puzzle.rotations().contains(one.once())).collect::<Alg>().perm();
        grip.inverse() * &state.held
    };
    let is_home = |perm: &Perm, mask: &Pattern, size: usize| {
        let centres = (0..6).map(|face| face * size * size + size * size / 2);
        centres
            .filter(|&c| mask.colours().get(c) != Some(&Pattern::ANY))
            .all(|c| perm.image(c) == c)
    };
    let starts = match (mark, grips, puzzle.cube_size()) {
        _ if request.colours.is_some() => Vec::new(),
        (Mark::Solved, Grips::Regripped, _) => {
            vec![in_frame(puzzle, &state.held.inverse()).inverse()]
        }
        (Mark::Solved, Grips::Any, _) => vec![state.held.clone()],
        _ if state.alg.is_none() || request.target.is_some() => vec![state.perm.clone()],
        (Mark::Pattern(mask), _, Some(size)) if size % 2 == 0 || is_home(&turned(), mask, size) => {
            vec![turned(), state.perm.clone()]
        }
        _ => vec![state.perm.clone(), turned()],
    };
    starts.into_iter().dedup().collect()
}

/// The case of reaching `variant` from `perm`, or if there is none from the request's colours.
pub fn case(
    request: &Request,
    perm: Option<Perm>,
    variant: &Variant,
    grips: Grips,
) -> Result<Case> {
    let (puzzle, solved) = (&request.state.puzzle, request.state.puzzle.solved());
    let shown = |perm: &Perm| {
        solved.after(perm).ok_or_else(|| wrong_length(solved.colours().len(), perm.degree()))
    };
    let given = || request.colours.clone().ok_or_else(|| Error::internal("there is no start"));
    let mut seen = perm.as_ref().map_or_else(given, shown)?;
    let is_own = seen.census() == solved.census();
    let bandaged = (is_own && !puzzle.forbidden().is_empty()).then(|| seen.clone());
    let masks = match (&variant.mark, &request.target) {
        (Mark::Solved, Some(target)) => vec![shown(&target.perm)?],
        (Mark::Solved, None) if grips == Grips::Any => {
            puzzle.rotations().iter().map(shown).try_collect()?
        }
        (Mark::Solved, None) => vec![solved.clone()],
        (Mark::Pattern(pattern), _) => vec![pattern.clone()],
        (Mark::Subgroup(_), _) => Vec::new(),
    };
    if let Some(mask) = masks.first() {
        if mask.colours().len() != seen.colours().len() {
            return Err(wrong_length(mask.colours().len(), seen.colours().len()));
        }
        if mask.is_open() && seen.is_open() {
            seen = unknown(&seen, mask, puzzle);
        }
        if !mask.is_open() && !seen.is_open() && mask.census() != seen.census() {
            let repainted =
                (is_own || request.wildcards == 0).then(|| repainted(&seen, &solved, mask));
            match repainted.flatten().filter(|repainted| repainted.census() == mask.census()) {
                Some(repainted) => seen = repainted,
                None if request.wildcards > 0 => {}
                None => {
                    let error = Error::new(
                        ErrorKind::ColourCount,
                        "the state and the goal have different pieces",
                    );
                    return Err(error.help(
                        "a state in which more pieces look alike needs a target that has the same",
                    ));
                }
            }
        }
    }
    let target = match &variant.mark {
        Mark::Subgroup(group) if group.degree() > seen.colours().len() => {
            return Err(wrong_length(seen.colours().len(), group.degree()));
        }
        Mark::Subgroup(_) if request.wildcards > 0 => {
            return Err(Error::syntax("a subgroup has no stickers that could be wrong")
                .help("leave out --wildcards"));
        }
        Mark::Subgroup(group) => Target::Subgroup(group.clone()),
        _ => Target::Masks(masks, request.wildcards.min(seen.colours().len())),
    };
    let free = if request.auf { turns_of_u(puzzle)? } else { vec![(None, Perm::identity())] };
    Ok(Case {
        puzzle: puzzle.clone(),
        perm,
        alg: request.state.alg.clone().filter(|_| request.colours.is_none()),
        seen,
        bandaged,
        target,
        free,
        title: variant.title.clone(),
        is_inverse: false,
    })
}

/// `seen`, with a colour that `mask` does not want wherever it has none: a sticker that is not known
/// cannot make a goal that names its colours. One that never moves is taken to be right.
fn unknown(seen: &Pattern, mask: &Pattern, puzzle: &Puzzle) -> Pattern {
    let is_fixed =
        |place: usize| puzzle.group().generators().iter().all(|g| g.image(place) == place);
    let colour = |(place, &colour): (usize, &u32)| match colour {
        Pattern::ANY if is_fixed(place) => mask.colours()[place],
        Pattern::ANY => Pattern::ANY - 1,
        known => known,
    };
    seen.colours().iter().enumerate().map(colour).collect()
}

/// `seen`, if the `solved` puzzle is painted as `wanted`, and that keeps like colours alike.
fn repainted(seen: &Pattern, solved: &Pattern, wanted: &Pattern) -> Option<Pattern> {
    let mut paint = AHashMap::new();
    let mut pairs = solved.colours().iter().zip(wanted.colours());
    pairs.all(|(old, &new)| *paint.entry(old).or_insert(new) == new).then_some(())?;
    seen.colours().iter().map(|colour| paint.get(colour).copied()).collect()
}

/// No turn, and each turn of U, the smallest first.
pub fn turns_of_u(puzzle: &Puzzle) -> Result<Vec<(Option<Move>, Perm)>> {
    let turn = puzzle.read_alg("U").ok().and_then(|alg| alg.moves().next());
    let turn =
        turn.and_then(|turn| Some((turn.order().filter(|&order| order <= FREE_TURNS)?, turn)));
    let (order, turn) =
        turn.ok_or_else(|| Error::syntax("this puzzle has no face U, whose turns could be free"))?;
    let amounts = (1..=order / 2).flat_map(|n| [n, -n]).take(order as usize - 1);
    let turns = amounts
        .map(|amount| turn.with_amount(amount))
        .map(|turn| (Some(turn.clone()), turn.perm()));
    Ok([(None, Perm::identity())].into_iter().chain(turns).collect_vec())
}
