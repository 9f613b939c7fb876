//! Homomorphisms between permutation groups.
//!
//! A map is known by its graph: the group that acts on the source's points and the image's side by
//! side. The generators' images define a homomorphism exactly if the graph is no larger than the
//! source. A chain of the graph whose base starts on one side finds the element with a given half
//! on that side, and so its other half.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::families::shifted;
use super::orbits::level_group;
use crate::diagnostic::counted;
use crate::group::StabChain;
use crate::{Control, Error, ErrorKind, Group, Perm, Result};

/// A map from one group onto another that keeps products.
///
/// ```
/// use cubesift::{Control, Group, group::Homomorphism};
/// // S4 permutes the three ways to pair off four points.
/// let (s4, control) = (Group::symmetric(4)?, Control::new());
/// let map = Homomorphism::new(&s4, vec!["(1,2)".parse()?, "(2,3)".parse()?], &control)?;
/// assert_eq!(map.kernel(&control)?.order(&control)?, 4u8.into());
/// assert!(map.apply(&"(1,2)(3,4)".parse()?, &control)?.is_identity());
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Homomorphism {
    source: Group,
    image: Group,
    /// The graph's chains that start in the source and in the image.
    chains: Arc<[OnceLock<StabChain>; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Source,
    Image,
}

impl Homomorphism {
    /// The map that takes the generators of `source` to `images`. Fails if there is none, and names
    /// a relation that the images break.
    pub fn new(source: &Group, images: Vec<Perm>, control: &Control) -> Result<Self> {
        let count = source.generators().len();
        if images.len() != count {
            let (generators, images) = (counted(count, "generator"), images.len());
            return Err(Error::syntax(format!(
                "the group has {generators}, each of which needs an image, and the list has {images}"
            )));
        }
        match source.broken_relation(&images, control)? {
            None => Ok(Self::trusted(source, 0, images)),
            Some(word) => Err(Error::syntax(format!(
                "this is no homomorphism: {} is the identity, but its image would be {}",
                word.relator_text(source.names()),
                word.evaluate(&images)
            ))),
        }
    }

    /// As [`new`](Self::new), for images on `degree` points that are known to be right.
    pub(crate) fn trusted(source: &Group, degree: usize, images: Vec<Perm>) -> Self {
        let image = Group::on_points(degree, source.names().iter().cloned().zip(images));
        Self::onto(source, image)
    }

    /// The map, known to exist, from the generators of `source` to those of `image`.
    pub(crate) fn onto(source: &Group, image: Group) -> Self {
        Self { source: source.clone(), image, chains: Arc::default() }
    }

    /// The group that is mapped.
    pub fn source(&self) -> &Group {
        &self.source
    }

    /// The group of all images. Its generators are those of the source, mapped, with their names.
    pub fn image(&self) -> &Group {
        &self.image
    }

    /// The elements whose image is the identity.
    pub fn kernel(&self, control: &Control) -> Result<Group> {
        let depth = self.image.chain(control)?.depth();
        Ok(level_group(self.chain(Side::Image, control)?, depth))
    }

    /// Whether no two elements have the same image.
    pub fn is_injective(&self, control: &Control) -> Result<bool> {
        Ok(self.source.order(control)? == self.image.order(control)?)
    }

    /// The image of `element`, which must be in the source.
    pub fn apply(&self, element: &Perm, control: &Control) -> Result<Perm> {
        self.other_half(Side::Source, element, control)?.ok_or_else(|| {
            Error::new(ErrorKind::NotAMember, "the element is not in the map's source")
        })
    }

    /// One element whose image is `element`, if there is one. The others are its coset of the kernel.
    pub fn lift(&self, element: &Perm, control: &Control) -> Result<Option<Perm>> {
        self.other_half(Side::Image, element, control)
    }

    /// The same map on `subgroup`, a subgroup of the source.
    pub fn restricted(&self, subgroup: &Group, control: &Control) -> Result<Self> {
        let images = subgroup.generators().iter().map(|g| self.apply(g, control)).try_collect()?;
        Ok(Self::trusted(subgroup, self.image.degree(), images))
    }

    /// The elements whose images lie in `group`.
    pub fn preimage(&self, group: &Group, control: &Control) -> Result<Group> {
        let (kernel, reached) = (self.kernel(control)?, group.intersection(&self.image, control)?);
        let mut generators = kernel.generators().to_vec();
        for target in reached.generators() {
            generators.extend(self.lift(target, control)?);
        }
        generators.retain(|generator| !generator.is_identity());
        Ok(Group::with_known_order(generators, kernel.order(control)? * reached.order(control)?))
    }

    /// This map and then `next`, whose source must hold this one's image.
    pub fn then(&self, next: &Self, control: &Control) -> Result<Self> {
        let image = next.restricted(&self.image, control)?.image;
        Ok(Self::trusted(&self.source, image.degree(), image.generators().to_vec()))
    }

    /// The map that undoes this one, if it is injective.
    pub fn inverse(&self, control: &Control) -> Result<Option<Self>> {
        let (degree, generators) = (self.source.degree(), self.source.generators().to_vec());
        Ok(self.is_injective(control)?.then(|| Self::trusted(&self.image, degree, generators)))
    }

    /// The base points that `side` has in the graph.
    fn base(&self, side: Side, control: &Control) -> Result<Vec<usize>> {
        Ok(match side {
            Side::Source => self.source.chain(control)?.base(),
            Side::Image => {
                self.image.chain(control)?.base().iter().map(|p| p + self.source.degree()).collect()
            }
        })
    }

    fn chain(&self, side: Side, control: &Control) -> Result<&StabChain> {
        if let Some(chain) = self.chains[side as usize].get() {
            return Ok(chain);
        }
        let graph = self.source.graph(self.image.generators());
        let (base, order) = (self.base(side, control)?, self.source.order(control)?);
        let chain = StabChain::with_order(&graph, &base, &order, control)?;
        Ok(self.chains[side as usize].get_or_init(|| chain))
    }

    /// Dividing `half` out on its own side leaves the inverse of the other half.
    fn other_half(&self, side: Side, half: &Perm, control: &Control) -> Result<Option<Perm>> {
        let offset = self.source.degree();
        let group = if side == Side::Source { &self.source } else { &self.image };
        if !group.contains(half, control)? {
            return Ok(None);
        }
        let chain = self.chain(side, control)?;
        let mut residue = if side == Side::Source { half.clone() } else { shifted(half, offset) };
        for (level, point) in self.base(side, control)?.into_iter().enumerate() {
            control.check()?;
            let step = chain.transversal(level, residue.image(point));
            residue *= &step.ok_or_else(|| Error::internal("a graph lacks an element"))?.inverse();
        }
        let other = residue.inverse();
        Ok(Some(match side {
            Side::Source => {
                Perm::from_fn(self.image.degree(), |p| other.image(p + offset) - offset)
            }
            Side::Image => other,
        }))
    }
}

impl Group {
    /// Each generator together with its image, which acts on the points after the group's.
    pub(super) fn graph(&self, images: &[Perm]) -> Vec<Perm> {
        self.generators()
            .iter()
            .zip(images)
            .map(|(g, image)| g * &shifted(image, self.degree()))
            .collect()
    }
}
