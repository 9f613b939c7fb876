//! Blocks: sets of points that stay together, as the stickers of a piece do.

use crate::group::numbers::prime_factors;
use crate::group::points::{block_leaders, cells, orbit_leaders};
use crate::{Control, Group, Result};

/// On a longer orbit it pays to find a stabiliser first, to have fewer pairs to try.
const LONG_ORBIT: usize = 2000;

impl Group {
    /// Each orbit of the moved points, cut into the smallest possible blocks of two or more
    /// points. An orbit on which the group is primitive stays whole.
    pub fn blocks(&self, control: &Control) -> Result<Vec<Vec<usize>>> {
        let mut blocks = Vec::new();
        for orbit in self.orbits() {
            blocks.extend(self.minimal_blocks(&orbit, control)?);
        }
        Ok(blocks)
    }

    /// Whether the group is transitive on its moved points and keeps no blocks of them.
    pub fn is_primitive(&self, control: &Control) -> Result<bool> {
        Ok(self.is_transitive() && self.blocks(control)?.len() <= 1)
    }

    /// The smallest blocks of one orbit. One of them holds the first point and some other.
    pub(in crate::group) fn minimal_blocks(
        &self,
        orbit: &[usize],
        control: &Control,
    ) -> Result<Vec<Vec<usize>>> {
        let mut best = vec![orbit.to_vec()];
        // A block's size divides the orbit's.
        let least_size = prime_factors(orbit.len()).first().copied().unwrap_or(1);
        let mut partners = orbit[1..].to_vec();
        if orbit.len() > LONG_ORBIT.max(least_size) {
            let stabilizer = self.stabilizer(&orbit[..1], control)?;
            let leaders = orbit_leaders(self.degree(), stabilizer.generators());
            partners.retain(|&point| leaders[point] == point);
            // In a ring, the smallest blocks are the cycles of a power of an element.
            for cycle in self
                .generators()
                .iter()
                .filter_map(|g| g.cycles().into_iter().find(|cycle| cycle[0] == orbit[0]))
            {
                partners.splice(
                    ..0,
                    prime_factors(cycle.len()).first().map(|prime| cycle[cycle.len() / prime]),
                );
            }
        }
        for partner in partners {
            if best[0].len() == least_size {
                break;
            }
            let blocks = self.blocks_joining(orbit[0], partner, control)?;
            if blocks.len() > best.len() {
                best = blocks;
            }
        }
        Ok(best)
    }

    /// The finest system of blocks in which `a` and `b` lie together.
    fn blocks_joining(&self, a: usize, b: usize, control: &Control) -> Result<Vec<Vec<usize>>> {
        control.check()?;
        let images = |point| self.generators().iter().map(move |g| g.image(point));
        let mut blocks = cells(&block_leaders(self.degree(), (a, b), images));
        blocks.retain(|block| block.len() > 1);
        Ok(blocks)
    }
}
