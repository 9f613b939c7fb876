//! An upper bound of the order, from orbits, blocks, signs and twists. A chain that meets it is
//! complete.
//!
//! Each orbit is cut into a tower of block systems, and the layers of all the towers are taken in
//! turn, coarse before fine. The order is the product, over the layers, of the number of things
//! that the elements which are trivial on all earlier layers can do on this one. That number is
//!
//! - at most `|P|^b`, for `b` blocks with the local group `P`;
//! - at most `|P|^b / p`, if the layer's sum of twists or parities modulo `p` is on the generators,
//!   and so on the whole group, a combination of those of earlier layers;
//! - 1, if the layer is an earlier one with its points renamed.
//!
//! On the Rubik's cube this gives 8! · 3^8/3 · 12!/2 · 2^12/2.

mod action;
mod layer;
mod span;

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::levels::Levels;
use crate::group::numbers::product;
use crate::group::points;
use crate::{Control, Perm, Result};
use action::TransitiveAction;
use layer::Layer;
use span::Span;

/// Gives the proven order of a group that moves fewer points, as a list of factors.
pub type OrderOracle<'a> = &'a dyn Fn(&[Perm]) -> Result<Vec<usize>>;

/// A product of factors over a product of divisors, which the group's order does not exceed.
#[derive(Default)]
pub struct UpperBound {
    factors: Vec<usize>,
    divisors: Vec<usize>,
}

impl UpperBound {
    pub fn value(&self) -> BigUint {
        product(&self.factors) / product(&self.divisors)
    }

    /// Whether the lower bound that `levels` gives is this upper bound.
    pub fn is_met(&self, levels: &Levels) -> bool {
        // Logarithms spare multiplying out a bound that is far off.
        let log = |factors: &[usize]| factors.iter().map(|&f| (f as f64).ln()).sum::<f64>();
        let gap = log(&self.factors) - log(&self.divisors) - log(&levels.lengths());
        gap < 0.5 && self.value() == levels.order()
    }
}

/// The layers of one orbit, coarse before fine.
struct Tower {
    /// The action on each layer's points.
    actions: Vec<TransitiveAction>,
    layers: Vec<Layer>,
    /// Whether the tower hangs from a layer of an earlier one, which then stands for its own top.
    is_tied: bool,
}

/// The orbits and blocks of a group.
pub struct BlockStructure(Vec<Tower>);

impl BlockStructure {
    pub fn new(generators: &[Perm], moved: &[usize], control: &Control) -> Result<Self> {
        let mut orbits = points::orbits(generators, moved);
        // An orbit comes before any that is only its blocks.
        orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));
        let mut places = vec![0; points::degree(generators)];
        let mut known: AHashMap<Vec<u32>, Vec<(usize, usize)>> = AHashMap::new();
        let mut towers: Vec<Tower> = Vec::new();
        for orbit in orbits {
            (0..).zip(&orbit).for_each(|(place, &point)| places[point] = place);
            let mut action = TransitiveAction::on_orbit(generators, &orbit, &places);
            let mut tower = Tower { actions: Vec::new(), layers: Vec::new(), is_tied: false };
            while action.size > 1 {
                control.check()?;
                let mut alike = known.get(&action.fingerprint()).into_iter().flatten();
                if alike.any(|&(t, l)| action.is_equivalent(&towers[t].actions[l])) {
                    tower.is_tied = true;
                    break;
                }
                let (quotient, blocks) = action.blocks(control)?;
                tower.layers.insert(0, Layer::new(&action, &quotient, blocks));
                tower.actions.insert(0, std::mem::replace(&mut action, quotient));
            }
            for (layer, action) in tower.actions.iter().enumerate() {
                known.entry(action.fingerprint()).or_default().push((towers.len(), layer));
            }
            towers.push(tower);
        }
        Ok(Self(towers))
    }

    /// The bound that takes the top of each tower to be a symmetric group, unless it is cyclic.
    pub fn quick_bound(&self, order: OrderOracle, control: &Control) -> Result<UpperBound> {
        self.bound(|_| 0, order, control)
    }

    /// The bound that has the exact order of the group on each orbit; or, where there is only one
    /// orbit, on its smallest blocks and the parities in them.
    pub fn close_bound(&self, order: OrderOracle, control: &Control) -> Result<UpperBound> {
        if let [Tower { layers, .. }] = &self.0[..]
            && let [_, .., last] = &layers[..]
            && last.width > 2
            && last.local.iter().any(|perm| perm.sign() < 0)
        {
            let factors = [order(&last.signs)?, order(&last.local)?.repeat(last.copies)].concat();
            return Ok(UpperBound { factors, divisors: vec![2; last.copies] });
        }
        let alone = usize::from(self.0.len() == 1);
        self.bound(
            |tower| if tower.is_tied { 0 } else { tower.layers.len() - alone },
            order,
            control,
        )
    }

    /// Joins neighbouring layers whose joint local group is less than their wreath product, as a
    /// cyclic group of order 4 is. Tells whether there were any.
    pub fn join_layers(&mut self, order: OrderOracle) -> Result<bool> {
        let size = |layer: &Layer| local_order(layer, order).map(|(local, _)| product(&local));
        let mut any = false;
        for Tower { actions, layers, .. } in &mut self.0 {
            for fine in (2..layers.len()).rev() {
                let (upper, lower) = (&layers[fine - 1], &layers[fine]);
                let blocks = lower.blocks.iter().map(|&block| upper.blocks[block as usize]);
                let joint = Layer::new(&actions[fine], &actions[fine - 2], blocks.collect());
                if size(&joint)? < size(lower)?.pow(upper.width as u32) * size(upper)? {
                    layers[fine] = joint;
                    layers.remove(fine - 1);
                    actions.remove(fine - 1);
                    any = true;
                }
            }
        }
        Ok(any)
    }

    /// `head` tells how many of a tower's first layers are to count as one, with their exact order.
    fn bound(
        &self,
        head: impl Fn(&Tower) -> usize,
        order: OrderOracle,
        control: &Control,
    ) -> Result<UpperBound> {
        let mut bound = UpperBound::default();
        let mut span = Span::default();
        for tower in &self.0 {
            let head = head(tower);
            if head > 0 {
                bound.factors.extend(order(&tower.actions[head - 1].perms())?);
            }
            // The exact order has already allowed for dependences within the head.
            let mut within_head = Span::default();
            for (number, layer) in tower.layers.iter().enumerate() {
                control.check()?;
                let is_onto = if number < head {
                    within_head.insert(layer.character.clone())
                } else {
                    let (local, is_onto) = local_order(layer, order)?;
                    bound.factors.extend(local.repeat(layer.copies));
                    is_onto
                };
                if is_onto && !span.insert(layer.character.clone()) {
                    bound.divisors.push(layer.character.prime as usize);
                }
            }
        }
        Ok(bound)
    }
}

/// The order of a group that contains the local group, and whether the layer's character takes
/// every value on it.
fn local_order(layer: &Layer, order: OrderOracle) -> Result<(Vec<usize>, bool)> {
    Ok(if layer.is_cyclic {
        (vec![layer.width], true)
    } else if layer.copies == 1 {
        ((2..=layer.width).collect_vec(), true)
    } else {
        (order(&layer.local)?, layer.local.iter().any(|perm| perm.sign() < 0))
    })
}
