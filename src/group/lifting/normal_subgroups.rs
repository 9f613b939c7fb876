//! The normal subgroups of a large group, from those of its quotient by a minimal normal subgroup M
//! (Hulpke, 1998). One that does not hold M is a complement of M in one that does.

use itertools::Itertools;

use super::layer::Layer;
use crate::group::modular::tagged;
use crate::{Control, Group, Perm, Result, limits};

impl Group {
    /// In no particular order.
    pub(in crate::group) fn lifted_normal_subgroups(&self, control: &Control) -> Result<Vec<Self>> {
        let radical = self.solvable_radical(control)?;
        let layers = self.layers(&radical, 1, control)?;
        let bottom =
            if layers.is_empty() { self.minimal_normal_subgroup(control)? } else { radical };
        let map = self.natural_map(&bottom, control)?;
        let upper = map.image().normal_subgroups(control)?.into_iter();
        let mut found: Vec<_> = upper.map(|group| map.preimage(&group, control)).try_collect()?;
        if layers.is_empty() {
            // The complement of a group without a centre can only be its centraliser.
            let (centralizer, size) =
                (self.centralizer_of_group(&bottom, control)?, bottom.order(control)?);
            for normal in found.clone() {
                let other = normal.intersection(&centralizer, control)?;
                found.extend(
                    (other.order(control)? * &size == normal.order(control)?).then_some(other),
                );
            }
        }
        let mut derived = Vec::new();
        for layer in &layers {
            for normal in &found[derived.len()..] {
                derived.push(normal.derived(control)?);
            }
            for (normal, derived) in found.clone().iter().zip(&derived) {
                self.add_complements([normal, derived], layer, &mut found, control)?;
            }
        }
        Ok(found)
    }

    /// The normal complements of `layer` in `normal`, which comes with its `derived` subgroup. They are the
    /// kernels of the maps onto the layer
    /// that leave it as it is and commute with conjugation. Such a map factors through the largest
    /// quotient of `normal` that is a vector space.
    fn add_complements(
        &self,
        [normal, derived]: [&Self; 2],
        layer: &Layer,
        found: &mut Vec<Self>,
        control: &Control,
    ) -> Result<()> {
        let (prime, m) = (layer.prime, layer.dimension());
        let identity = (0..m).map(|i| tagged(Vec::new(), i, m)).collect_vec();
        if normal.generators().iter().any(|g| layer.matrix(g) != identity) {
            return Ok(());
        }
        if derived.contains(&layer.basis[0], control)? {
            return Ok(());
        }
        let powers = normal.generators().iter().map(|g| g.pow(prime.0 as i64));
        let more: Vec<Perm> = powers.chain(layer.below.generators().iter().cloned()).collect();
        let below = derived.with(&more);
        if below.contains(&layer.basis[0], control)? {
            return Ok(());
        }
        let space = Layer::new(normal, &below, prime.0, control)?;
        let actions =
            self.generators().iter().map(|g| (space.matrix(g), layer.matrix(g))).collect_vec();
        let embedding = layer.basis.iter().map(|element| space.vector(element)).collect_vec();
        // The unknowns are the entries of the map's matrix X. The equations are E X = 1 and A X − X B = 0.
        let effect = |unknown: usize| {
            let (row, column) = (unknown / m, unknown % m);
            let placed = |matrix: &[Vec<u64>]| {
                matrix
                    .iter()
                    .flat_map(|entries| {
                        (0..m).map(move |j| if j == column { entries[row] } else { 0 })
                    })
                    .collect_vec()
            };
            let mut effect = placed(&embedding);
            for (a, b) in &actions {
                let mut block = placed(a);
                prime.add_multiple(&mut block[row * m..], prime.0 - 1, &b[column]);
                effect.extend(block);
            }
            control.check().map(|()| effect)
        };
        let effects: Vec<_> = (0..space.dimension() * m).map(effect).try_collect()?;
        let mut wanted = identity.concat();
        wanted.resize(effects[0].len(), 0);
        let Some((first, free)) = prime.solve(effects, wanted) else { return Ok(()) };
        for map in prime.combinations(first, free) {
            control.check()?;
            found.push(
                space.subspace(
                    &prime.kernel(map.chunks(m).map(<[u64]>::to_vec).collect()),
                    control,
                )?,
            );
            limits::within(found.len(), limits::SUBGROUP_CLASSES, "normal subgroups")?;
        }
        Ok(())
    }
}
