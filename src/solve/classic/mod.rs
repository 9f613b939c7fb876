//! The textbook searches, for teaching: written once, over three models of the cube.

mod corners;
mod model;
mod searches;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::time::Duration;

use corners::CornerDatabase;
use model::{Bitboard, Cube, Flat, Nested};
use searches::ClassicSearch;

use crate::cube::{CubieCube, Metric};
use crate::solve::found::Found;
use crate::solve::options::{Method, Model, Settings};
use crate::tables::Size;
use crate::{Control, Error, Result};

/// No cube needs more turns than this.
const GODS_NUMBER: usize = 20;
/// Depth-first search must turn back somewhere. It exhausts this depth in seconds.
const DFS_DEPTH: usize = 7;
/// The limits if none are given.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
const MEMORY: Size = Size(1 << 30);

pub struct Classic {
    corners: Option<&'static CornerDatabase>,
}

impl Classic {
    pub fn new(settings: &Settings, control: &Control) -> Result<Self> {
        static CORNERS: OnceLock<CornerDatabase> = OnceLock::new();
        let name = settings.method.name();
        if settings.metric != Metric::Half || settings.count > 1 {
            let error = Error::syntax(format!("{name} finds one solution, in half turns"));
            return Err(error.help("two-phase and optimal take --metric and --count"));
        }
        if settings.method != Method::Ida {
            return Ok(Self { corners: None });
        }
        if settings.memory.is_some_and(|memory| memory < CornerDatabase::SIZE) {
            return Err(Error::limit(format!(
                "{name} needs {} of memory for its table",
                CornerDatabase::SIZE
            )));
        }
        if CORNERS.get().is_none() {
            let _ = CORNERS.set(CornerDatabase::build(control)?);
        }
        Ok(Self { corners: CORNERS.get() })
    }

    pub fn solve(&self, cube: &CubieCube, settings: &Settings, control: &Control) -> Result<Found> {
        let control = control.with_time_limit(settings.time.unwrap_or(DEFAULT_TIME_LIMIT));
        match settings.model {
            Model::Nested => self.run::<Nested>(cube, settings, &control),
            Model::Flat => self.run::<Flat>(cube, settings, &control),
            Model::Bitboard => self.run::<Bitboard>(cube, settings, &control),
        }
    }

    fn run<C: Cube>(
        &self,
        cube: &CubieCube,
        settings: &Settings,
        control: &Control,
    ) -> Result<Found> {
        let is_dfs = settings.method == Method::Dfs;
        let longest = settings
            .max_length
            .unwrap_or(if is_dfs { DFS_DEPTH } else { GODS_NUMBER })
            .min(GODS_NUMBER);
        let (mut search, start) = (ClassicSearch::new(longest, control), C::new(&cube.to_perm()));
        let outcome = match (settings.method, self.corners) {
            (_, Some(corners)) => search.ida_star(start, corners),
            (Method::Bfs, _) => search.breadth_first(start, settings.memory.unwrap_or(MEMORY)),
            (Method::Dfs, _) => search.depth_first(start),
            _ => search.iterative_deepening(start),
        };
        let too_deep =
            "each further move takes about 13 times as long; two-phase solves any cube at once";
        let explain =
            |error: Error| if control.is_cancelled() { error } else { error.help(too_deep) };
        let turns = outcome
            .and_then(|turns| turns.ok_or_else(|| Found::none_within(longest)))
            .map_err(explain)?;
        let lower_bound = if is_dfs { turns.len().min(1) } else { turns.len() };
        Ok(Found { solutions: vec![turns], lower_bound, stopped: None, nodes: search.nodes })
    }
}
