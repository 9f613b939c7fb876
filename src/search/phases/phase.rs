//! One phase: its description, and the coordinates and tables that are made of it.

use std::sync::Arc;

use itertools::Itertools;

use super::Candidate;
use super::coordinate::{Coordinate, Marks};
use super::estimate::Estimate;
use super::labels::{LabelRules, Labels};
use crate::tables::Table;
use crate::{Control, Error, Perm, Result};

/// What a phase is to do, and by which moves.
#[derive(Clone, Debug)]
pub struct PhaseRules {
    /// Places in the list of all moves.
    pub moves: Vec<usize>,
    /// The phase is over when each table shows a state of the group that `goal` generates.
    pub tables: Vec<TableRules>,
    pub goal: Vec<Perm>,
    /// Symmetries of the moves. A state is tried under each.
    pub views: Vec<Perm>,
    /// A state is first renamed so that these points are at home, and is dropped if it cannot be.
    pub naming: LabelRules,
    /// It is then tried under each of these names.
    pub relabellings: LabelRules,
    /// The width of the beam, and the states that it hands on, for each unit of effort.
    pub width: f64,
    pub handed_on: f64,
    /// The search goes on for at most so many moves after it first meets the goal.
    pub slack: usize,
    /// The weight of the highest entry, which is added again. It keeps the tables falling together.
    pub balance: u16,
    /// The chance that the random walks of the tables go on at each step. Without one, the
    /// tables hold distances, the search is exhaustive, and its `width` is a number of nodes.
    pub survival: Option<f32>,
}

/// A pair of coordinates, of which the second may be empty.
#[derive(Clone, Debug)]
pub struct TableRules {
    pub marks: [Marks; 2],
    pub weight: u16,
}

/// A table, and the places of the coordinates at which it is read.
pub struct Term {
    pub pair: [usize; 2],
    pub estimate: Estimate,
    pub weight: u16,
    pub entries: Arc<Table<u8>>,
}

pub struct Phase {
    pub moves: Vec<usize>,
    pub coordinates: Vec<Coordinate>,
    pub terms: Vec<Term>,
    /// For each move, those that are worth making after it: all but its own powers.
    pub followers: Vec<Vec<u8>>,
    /// For each move, those that commute with it.
    pub commuting: Vec<Vec<u8>>,
    /// Each view, with the move that each move stands for under it.
    pub views: Vec<(Perm, Vec<u8>)>,
    pub naming: Labels,
    /// The images of each relabelling.
    pub relabellings: Vec<Vec<u16>>,
    /// For each coordinate, whether relabelling can change it.
    pub is_relabelled: Vec<bool>,
    pub width: f64,
    pub handed_on: f64,
    pub slack: usize,
    pub balance: u16,
    pub is_exhaustive: bool,
}

impl Phase {
    /// The phase with its coordinates. Its tables are still empty.
    pub fn new(rules: &PhaseRules, all: &[Perm], degree: usize, control: &Control) -> Result<Self> {
        let moves = rules.moves.iter().map(|&one| &all[one]).collect_vec();
        if all.len() >= u8::MAX.into() {
            return Err(Error::internal("the phases have too many moves"));
        }
        let (mut coordinates, mut terms) = (Vec::<Coordinate>::new(), Vec::new());
        for TableRules { marks, weight } in &rules.tables {
            control.check()?;
            let mut pair = [0; 2];
            for (place, marks) in pair.iter_mut().zip(marks) {
                let known = coordinates.iter().position(|known| known.marks == *marks);
                *place = known.unwrap_or(coordinates.len());
                if known.is_none() {
                    coordinates.push(Coordinate::new(marks.clone(), &moves, degree, &coordinates)?);
                }
            }
            let estimate = Estimate::new(
                pair.map(|place| &coordinates[place]),
                &rules.goal,
                moves.len(),
                rules.survival,
            )?;
            terms.push(Term { pair, estimate, weight: *weight, entries: Table::zeroed(0)?.into() });
        }
        let followers = |last: &&Perm| {
            let is_new = |next: &&Perm| !last.support().eq(next.support());
            moves.iter().positions(is_new).map(|next| next as u8).collect()
        };
        let commuting = |&last: &&Perm| {
            let commutes = |&next: &&Perm| last * next == next * last;
            moves.iter().positions(commutes).map(|next| next as u8).collect()
        };
        let view = |view: &Perm| {
            let back = view.inverse();
            let place = |one: Perm| Some(all.iter().position(|known| *known == one)? as u8);
            let meanings = all.iter().map(|one| place(one.conjugate(&back))).collect::<Option<_>>();
            Ok((view.clone(), meanings.ok_or_else(|| Error::internal("a view is no symmetry"))?))
        };
        let relabellings = Labels::new(&rules.relabellings, degree).all;
        let is_relabelled = |one: &Coordinate| {
            let code = |images: &Vec<u16>| one.code(|point| images[point].into());
            relabellings.iter().any(|images| code(images) != Some(one.home()))
        };
        Ok(Self {
            moves: rules.moves.clone(),
            followers: moves.iter().map(followers).collect(),
            commuting: moves.iter().map(commuting).collect(),
            views: rules.views.iter().map(view).collect::<Result<_>>()?,
            is_relabelled: coordinates.iter().map(is_relabelled).collect(),
            naming: Labels::new(&rules.naming, degree),
            relabellings,
            coordinates,
            terms,
            width: rules.width,
            handed_on: rules.handed_on,
            slack: rules.slack,
            balance: rules.balance,
            is_exhaustive: rules.survival.is_none(),
        })
    }

    /// Writes the coordinates, or `only_relabelled` ones, of the start and labelling that have this
    /// `number`. Fails if it has none.
    pub fn read(
        &self,
        starts: &[Candidate],
        number: usize,
        only_relabelled: bool,
        values: &mut [u64],
    ) -> Option<()> {
        let Self { coordinates, relabellings, is_relabelled, .. } = self;
        let images = &starts[number / relabellings.len()].images;
        let relabelling = &relabellings[number % relabellings.len()];
        for ((one, &is_relabelled), value) in coordinates.iter().zip(is_relabelled).zip(values) {
            if is_relabelled || !only_relabelled {
                *value = one.value(|point| images[usize::from(relabelling[point])].into())?;
            }
        }
        Some(())
    }
}
