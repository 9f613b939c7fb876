//! A group acting on other things than its own points.

use std::hash::Hash;

use ahash::AHashMap;
use itertools::Itertools;

use super::Homomorphism;
use super::elements::check_room;
use crate::{Control, Error, Group, Perm, Result};

/// The homomorphism that an action is, such as the action on blocks.
///
/// ```
/// use cubesift::{Control, Puzzle};
/// // The cube's group acts on the pieces. The kernel only twists and flips them: 3⁷ · 2¹¹ ways.
/// let (cube, control) = (Puzzle::rubik().group(), Control::new());
/// let pieces = cube.action(&cube.blocks(&control)?)?;
/// assert_eq!(pieces.image().degree(), 20);
/// assert_eq!(pieces.kernel(&control)?.order(&control)?, (2187u32 * 2048).into());
/// # Ok::<(), cubesift::Error>(())
/// ```
pub type Action = Homomorphism;

impl Group {
    /// The action on disjoint sets of points, such as blocks or the single points of an orbit.
    /// Set number `i` becomes point `i`. Fails unless the group permutes the sets.
    pub fn action(&self, sets: &[Vec<usize>]) -> Result<Action> {
        let degree = sets.iter().flatten().map(|point| point + 1).fold(self.degree(), usize::max);
        let mut owner = vec![None; degree];
        for (number, set) in sets.iter().enumerate() {
            if set.is_empty() || set.iter().any(|&point| owner[point].replace(number).is_some()) {
                return Err(Error::syntax("the sets must not be empty, nor share a point"));
            }
        }
        let induced = |(name, generator): (&String, &Perm)| {
            let image = |set: &Vec<usize>| {
                let owners = set.iter().map(|&point| owner[generator.image(point)]);
                let target = owners.dedup().exactly_one().ok().flatten();
                target.filter(|&target| sets[target].len() == set.len()).ok_or_else(|| {
                    let points = set.iter().take(12).map(|point| point + 1).join(", ");
                    Error::syntax(format!("{name} takes the set with {points} to none of the sets"))
                })
            };
            Perm::from_images(sets.iter().map(image).collect::<Result<Vec<_>>>()?)
        };
        let images = self.names().iter().zip(self.generators()).map(induced).try_collect()?;
        Ok(Action::trusted(self, sets.len(), images))
    }

    /// The action on the points of one orbit, or of several.
    pub(in crate::group) fn action_on_orbit(&self, orbit: &[usize]) -> Result<Action> {
        self.action(&orbit.iter().map(|&point| vec![point]).collect_vec())
    }

    /// The action on `seeds` and all that `act` makes of them. Thing number `i` becomes point `i`,
    /// and the seeds come first. `act` must be an action: acting by `g h` is acting by `g`, then by `h`.
    ///
    /// ```
    /// use cubesift::{Control, Group, Perm};
    /// let on_pairs = |pair: &[usize; 2], g: &Perm| Ok(pair.map(|point| g.image(point)));
    /// let (pairs, _) = Group::symmetric(5)?.action_on([[0, 1]], on_pairs, &Control::new())?;
    /// assert_eq!(pairs.len(), 20);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn action_on<T: Clone + Eq + Hash>(
        &self,
        seeds: impl IntoIterator<Item = T>,
        mut act: impl FnMut(&T, &Perm) -> Result<T>,
        control: &Control,
    ) -> Result<(Vec<T>, Action)> {
        let mut things = seeds.into_iter().unique().collect_vec();
        let mut numbers: AHashMap<T, usize> = things.iter().cloned().zip(0..).collect();
        let (mut images, mut next) = (vec![Vec::new(); self.generators().len()], 0);
        while next < things.len() {
            for (generator, row) in self.generators().iter().zip(&mut images) {
                control.check()?;
                let image = numbers.entry(act(&things[next], generator)?);
                row.push(*image.or_insert_with_key(|thing| {
                    things.push(thing.clone());
                    things.len() - 1
                }));
            }
            check_room(&things.len().into(), images.len(), "or more things in the orbit")?;
            next += 1;
        }
        let images = images.into_iter().map(Perm::from_images).try_collect()?;
        Ok((things, Action::trusted(self, next, images)))
    }
}
