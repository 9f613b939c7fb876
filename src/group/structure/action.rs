//! A group acting on other points than its own: a homomorphism, with its image and kernel.

use itertools::Itertools;

use super::families::shifted;
use super::orbits::level_group;
use crate::group::StabChain;
use crate::{Control, Error, Group, Perm, Result};

/// A homomorphism from a group onto a permutation group, such as the action on blocks.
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
#[derive(Clone, Debug)]
pub struct Action {
    group: Group,
    image: Group,
}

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
        Ok(Action::new(self, sets.len(), images))
    }

    /// The action on the points of one orbit, or of several.
    pub(super) fn action_on_orbit(&self, orbit: &[usize]) -> Result<Action> {
        self.action(&orbit.iter().map(|&point| vec![point]).collect_vec())
    }
}

impl Action {
    /// The homomorphism that takes the generators of `group` to `images`.
    pub(super) fn new(group: &Group, degree: usize, images: Vec<Perm>) -> Self {
        let image = Group::on_points(degree, group.names().iter().cloned().zip(images));
        Self { group: group.clone(), image }
    }

    /// The permutations that the group makes of the new points. Generators keep their names.
    pub fn image(&self) -> &Group {
        &self.image
    }

    /// The elements that move none of the new points.
    pub fn kernel(&self, control: &Control) -> Result<Group> {
        self.preimage(&Group::new([]), control)
    }

    /// The elements whose images lie in `subgroup`, a subgroup of the image.
    ///
    /// The group acts on its old and its new points side by side. In a chain whose base starts
    /// with new points, the first levels are a chain of the image and the rest is the kernel.
    pub(super) fn preimage(&self, subgroup: &Group, control: &Control) -> Result<Group> {
        let old = self.group.degree();
        let pairs = self.group.generators().iter().zip(self.image.generators());
        let both = pairs.map(|(generator, image)| generator * &shifted(image, old)).collect_vec();
        let base = self.image.chain(control)?.base().iter().map(|point| point + old).collect_vec();
        let order = self.group.order(control)?;
        let chain = StabChain::with_order(&both, &base, &order, control)?;

        let kernel = level_group(&chain, base.len());
        let mut generators = kernel.generators().to_vec();
        for target in subgroup.generators() {
            control.check()?;
            // Dividing the new points' part out of `target` leaves the inverse of a preimage.
            let mut residue = shifted(target, old);
            for (level, &point) in base.iter().enumerate() {
                let step = chain.transversal(level, residue.image(point));
                let step = step.ok_or_else(|| Error::internal("an image has no preimage"))?;
                residue = &residue * &step.inverse();
            }
            generators.push(residue.inverse());
        }
        generators.retain(|generator| !generator.is_identity());
        let order = kernel.order(control)? * subgroup.order(control)?;
        Ok(Group::with_known_order(generators, order))
    }
}
