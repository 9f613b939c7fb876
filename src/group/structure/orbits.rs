//! Orbits and stabilisers.

use itertools::Itertools;

use crate::group::StabChain;
use crate::group::numbers::product;
use crate::group::points::{self, cells, orbit_leaders};
use crate::{Control, Group, Result};

impl Group {
    /// The points that the group can take `point` to, in ascending order.
    pub fn orbit(&self, point: usize) -> Vec<usize> {
        if point >= self.degree() {
            return vec![point];
        }
        let leaders = orbit_leaders(self.degree(), self.generators());
        leaders.iter().positions(|&leader| leader == leaders[point]).collect()
    }

    /// The orbits of the moved points, each ascending, in the order of their least points.
    pub fn orbits(&self) -> Vec<Vec<usize>> {
        let mut orbits = cells(&orbit_leaders(self.degree(), self.generators()));
        orbits.retain(|orbit| orbit.len() > 1);
        orbits
    }

    /// The points that some element moves, in ascending order.
    pub fn moved_points(&self) -> Vec<usize> {
        points::moved(self.generators())
    }

    /// Whether any moved point can be taken to any other.
    pub fn is_transitive(&self) -> bool {
        self.orbits().len() <= 1
    }

    /// The subgroup that fixes each of `points`.
    ///
    /// It is a level of any chain whose base starts with those points.
    ///
    /// ```
    /// use cubesift::{Control, Puzzle};
    /// // The index of a point's stabiliser is the length of its orbit.
    /// let (cube, control) = (Puzzle::rubik().group(), Control::new());
    /// let stabilizer = cube.stabilizer(&[0], &control)?;
    /// assert_eq!(cube.index(&stabilizer, &control)?, cube.orbit(0).len().into());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn stabilizer(&self, points: &[usize], control: &Control) -> Result<Self> {
        let points = points.iter().copied().filter(|&p| p < self.degree()).unique().collect_vec();
        let chain = self.chain_from(&points, control)?;
        Ok(level_group(&chain, points.len()))
    }
}

/// The subgroup that fixes the first `level` base points.
pub(in crate::group) fn level_group(chain: &StabChain, level: usize) -> Group {
    let order = product(&chain.orbit_lengths()[level..]);
    Group::with_known_order(chain.strong_generators(level), order)
}
