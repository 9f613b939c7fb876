//! A sequence of moves.

use std::fmt;

use ahash::AHashMap;
use itertools::Either;
use serde::{Serialize, Serializer};

use super::moves::Move;
use crate::group::spell_power;
use crate::{Control, Perm, Result};

/// A sequence of moves on any puzzle. It prints in standard notation, with the brackets that it
/// was written with, and that text reads back as the same moves.
///
/// ```
/// let alg = cubesift::Puzzle::rubik().read_alg("[R, U]2 F")?;
/// assert_eq!(alg.inverse().to_string(), "F' [R, U]2'");
/// assert_eq!((alg.len(), alg.moves().next().unwrap().to_string()), (9, "R".to_owned()));
/// assert!(alg.clone().then(&alg.inverse()).perm().is_identity());
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Alg {
    nodes: Vec<Node>,
    len: u64,
}

#[derive(Clone, PartialEq, Eq)]
enum Node {
    Move(Move),
    /// A bracket, and how often it is repeated.
    Bracket(Box<(Bracket, i64)>),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Bracket {
    Group(Alg),
    /// `[A, B]` is A B A' B'.
    Commutator(Alg, Alg),
    /// `[A: B]` is A B A'.
    Conjugate(Alg, Alg),
}

impl Bracket {
    /// The sequences that it stands for, each with whether it is inverted.
    fn parts(&self) -> Vec<(&Alg, bool)> {
        match self {
            Self::Group(inner) => vec![(inner, false)],
            Self::Commutator(a, b) => vec![(a, false), (b, false), (a, true), (b, true)],
            Self::Conjugate(a, b) => vec![(a, false), (b, false), (a, true)],
        }
    }

    fn len(&self) -> u64 {
        self.parts().iter().map(|(part, _)| part.len).fold(0, u64::saturating_add)
    }

    fn perm(&self) -> Perm {
        match self {
            Self::Group(inner) => inner.perm(),
            Self::Conjugate(a, b) => b.perm().conjugate(&a.perm().inverse()),
            Self::Commutator(a, b) => {
                let (a, b) = (a.perm(), b.perm());
                &(&a * &b) * &(&b * &a).inverse()
            }
        }
    }

    fn moves(&self, amount: i64) -> Box<dyn Iterator<Item = Move> + '_> {
        let (mut parts, backwards) = (self.parts(), amount < 0);
        if backwards {
            parts.reverse();
        }
        let repeats = if self.len() == 0 { 0 } else { amount.unsigned_abs() };
        let parts = (0..repeats).flat_map(move |_| parts.clone());
        Box::new(parts.flat_map(move |(part, inverted)| part.unfolded(inverted != backwards)))
    }
}

impl Alg {
    /// The number of single moves, with every bracket written out; at most `u64::MAX`.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The single moves, with every bracket written out as it is reached.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.unfolded(false)
    }

    fn unfolded(&self, inverted: bool) -> impl Iterator<Item = Move> + '_ {
        let (count, sign) = (self.nodes.len(), if inverted { -1 } else { 1 });
        let nodes = (0..count).map(move |n| &self.nodes[if inverted { count - 1 - n } else { n }]);
        nodes.flat_map(move |node| match node {
            Node::Move(one) => Either::Left(std::iter::once(one.with_amount(sign * one.amount()))),
            Node::Bracket(bracket) => Either::Right(bracket.0.moves(sign * bracket.1)),
        })
    }

    /// The product of the moves. A repeat costs no more than a power.
    pub fn perm(&self) -> Perm {
        self.nodes.iter().fold(Perm::identity(), |product, node| match node {
            Node::Move(one) if one.amount() == 1 => product * one.once(),
            Node::Move(one) => product * &one.perm(),
            Node::Bracket(bracket) => product * &bracket.0.perm().pow(bracket.1),
        })
    }

    /// The moves that undo these.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let inverse = |node: &Node| match node {
            Node::Move(one) => Node::Move(one.inverse()),
            Node::Bracket(bracket) => Node::Bracket(Box::new((bracket.0.clone(), -bracket.1))),
        };
        Self { nodes: self.nodes.iter().rev().map(inverse).collect(), len: self.len }
    }

    /// These moves, then `other`.
    #[must_use]
    pub fn then(mut self, other: &Self) -> Self {
        self.append(other);
        self
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.nodes.extend_from_slice(&other.nodes);
        self.len = self.len.saturating_add(other.len);
    }

    pub(super) fn push_bracket(&mut self, bracket: Bracket, amount: i64) {
        self.len = self.len.saturating_add(bracket.len().saturating_mul(amount.unsigned_abs()));
        self.nodes.push(Node::Bracket(Box::new((bracket, amount))));
    }

    /// The same moves in round brackets.
    pub(crate) fn grouped(&self) -> Self {
        Self::bracket(Bracket::Group(self.clone()))
    }

    /// `[setup: [first, second]]`, or without a setup `[first, second]`.
    pub(crate) fn commutator(setup: Self, first: Self, second: Self) -> Self {
        let commutator = Self::bracket(Bracket::Commutator(first, second));
        if setup.is_empty() {
            commutator
        } else {
            Self::bracket(Bracket::Conjugate(setup, commutator))
        }
    }

    fn bracket(bracket: Bracket) -> Self {
        let mut alg = Self::default();
        alg.push_bracket(bracket, 1);
        alg
    }

    /// What stands outside the round brackets, and what stands in them.
    pub(crate) fn split_at_groups(&self) -> (Self, Self) {
        let (mut outside, mut inside) = (Self::default(), Self::default());
        for node in &self.nodes {
            match node {
                Node::Move(one) => outside.extend([one.clone()]),
                Node::Bracket(bracket) => match &**bracket {
                    (Bracket::Group(inner), 1) => inside.append(inner),
                    (group @ Bracket::Group(_), amount) => {
                        inside.push_bracket(group.clone(), *amount)
                    }
                    (other, amount) => outside.push_bracket(other.clone(), *amount),
                },
            }
        }
        (outside, inside)
    }

    /// The same permutation without brackets, and with moves merged and cancelled, also across
    /// moves that they commute with: `R L R U U'` becomes `R2 L`.
    pub fn simplified(&self, control: &Control) -> Result<Self> {
        self.simplified_within(usize::MAX, control)
    }

    /// As [`simplified`](Self::simplified), where a move passes fewer than `reach` others.
    pub(super) fn simplified_within(&self, reach: usize, control: &Control) -> Result<Self> {
        const REMEMBERED: usize = 1 << 16;
        let mut known = AHashMap::new();
        let mut commute = |a: &Move, b: &Move| {
            if known.len() > REMEMBERED {
                known.clear();
            }
            let test = || a.once() * b.once() == b.once() * a.once();
            *known.entry((a.key(), b.key())).or_insert_with(test)
        };
        // Invariant: no move of `kept` can be brought next to another power of itself.
        let mut kept: Vec<Move> = Vec::new();
        for next in self.moves() {
            control.check()?;
            let is_twin = |other: &Move| other.once() == next.once();
            let mut passed = (0..kept.len()).rev().take(reach);
            let stop = passed.find(|&at| is_twin(&kept[at]) || !commute(&kept[at], &next));
            let place = stop.filter(|&place| is_twin(&kept[place])).unwrap_or_else(|| {
                kept.push(next.with_amount(0));
                kept.len() - 1
            });
            let sum = kept[place].amount().saturating_add(next.reduced().amount());
            kept[place] = kept[place].with_amount(sum).reduced();
            if kept[place].amount() == 0 {
                kept.remove(place);
            }
        }
        Ok(kept.into_iter().collect())
    }
}

impl Extend<Move> for Alg {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        let before = self.nodes.len();
        self.nodes.extend(moves.into_iter().map(Node::Move));
        self.len = self.len.saturating_add((self.nodes.len() - before) as u64);
    }
}

impl FromIterator<Move> for Alg {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut alg = Self::default();
        alg.extend(moves);
        alg
    }
}

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = None;
        for node in &self.nodes {
            if before.is_some() {
                f.write_str(" ")?;
            }
            match (before.replace(node), node) {
                // After a bracket, `x3` would read back as a repeat.
                (Some(Node::Bracket(_)), Node::Move(x)) if x.name() == "x" && x.amount() > 2 => {
                    write!(f, "x^{}", x.amount())?;
                }
                (_, Node::Move(one)) => one.fmt(f)?,
                (_, Node::Bracket(bracket)) => {
                    let text = match &bracket.0 {
                        Bracket::Group(inner) => format!("({inner})"),
                        Bracket::Commutator(a, b) => format!("[{a}, {b}]"),
                        Bracket::Conjugate(a, b) => format!("[{a}: {b}]"),
                    };
                    f.write_str(&spell_power(&text, bracket.1, |_| false))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alg({self})")
    }
}

/// As its text, which [`Puzzle::read_alg`](crate::Puzzle::read_alg) reads back.
impl Serialize for Alg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
