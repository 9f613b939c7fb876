//! Orbits and stabilisers.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::group::StabChain;
use crate::group::leaders::leaders;
use crate::{Control, Group, Perm, Result};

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
        crate::group::chain::orbits::moved(self.generators())
    }

    /// Whether any moved point can be taken to any other.
    pub fn is_transitive(&self) -> bool {
        self.orbits().len() <= 1
    }

    /// The subgroup that fixes each of `points`.
    ///
    /// It is a level of any chain whose base starts with those points.
    pub fn stabilizer(&self, points: &[usize], control: &Control) -> Result<Self> {
        let points = points.iter().copied().filter(|&p| p < self.degree()).unique().collect_vec();
        let chain = self.chain_from(&points, control)?;
        Ok(level_group(&chain, points.len()))
    }

    /// A chain whose base starts with `base`.
    pub(super) fn chain_from(&self, base: &[usize], control: &Control) -> Result<StabChain> {
        let degree = base.iter().map(|point| point + 1).fold(self.degree(), usize::max);
        StabChain::with_order(degree, self.generators(), base, &self.order(control)?, control)
    }
}

/// The subgroup that fixes the first `level` base points.
pub(super) fn level_group(chain: &StabChain, level: usize) -> Group {
    let order = (level..chain.depth()).map(|below| BigUint::from(chain.orbit_len(below)));
    Group::with_known_order(chain.strong_generators(level), order.product())
}

/// For each point, the least point of its orbit.
///
/// Invariant: a point on the stack is in the orbit, and its images have not been looked at.
pub(super) fn orbit_leaders(degree: usize, generators: &[Perm]) -> Vec<usize> {
    leaders(degree, generators.iter().map(|generator| |point| generator.image(point)))
}

/// The sets of points that share a leader, each ascending, in the order of their least points.
pub(super) fn cells(leaders: &[usize]) -> Vec<Vec<usize>> {
    let mut cells = vec![Vec::new(); leaders.len()];
    for (point, &leader) in leaders.iter().enumerate() {
        cells[leader].push(point);
    }
    cells.retain(|cell| !cell.is_empty());
    cells.sort_unstable();
    cells
}
