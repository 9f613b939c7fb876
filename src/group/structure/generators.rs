//! Other generators for the same group.

use itertools::Itertools;

use super::rng::fixed_rng;
use crate::{Control, Group, Perm, Result};

/// Random sets that are tried of each size.
const TRIES: usize = 12;

impl Group {
    /// The same group, without the generators that the others generate, and with random ones if
    /// those are fewer. It may need fewer still.
    pub fn with_few_generators(&self, control: &Control) -> Result<Self> {
        let order = self.order(control)?;
        let generates = |perms: &[Perm]| -> Result<bool> {
            Ok(Self::new(perms.to_vec()).order(control)? == order)
        };
        let mut kept = self.new_generators(self.generators(), control)?;
        for place in (0..kept.len()).rev() {
            let others = [&kept[..place], &kept[place + 1..]].concat();
            if generates(&others)? {
                kept = others;
            }
        }
        let (chain, mut rng) = (self.chain(control)?, fixed_rng());
        'smaller: while kept.len() > 1 {
            for _ in 0..TRIES {
                let random = (1..kept.len()).map(|_| chain.random(&mut rng)).collect_vec();
                if generates(&random)? {
                    kept = random;
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(Self::with_known_order(kept, order))
    }

    /// Each of `elements` that the earlier ones do not generate, until they generate this group.
    pub(super) fn new_generators(&self, elements: &[Perm], control: &Control) -> Result<Vec<Perm>> {
        let (order, mut span) = (self.order(control)?, Self::new([]));
        for element in elements {
            if span.order(control)? < order && !span.contains(element, control)? {
                span = span.with(std::slice::from_ref(element));
            }
        }
        Ok(span.generators().to_vec())
    }

    /// The group that this one and `more` generate.
    pub(crate) fn with(&self, more: &[Perm]) -> Self {
        Self::new(
            self.generators().iter().chain(more).filter(|g| !g.is_identity()).unique().cloned(),
        )
    }
}
