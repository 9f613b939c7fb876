//! Conjugacy classes.

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::class_map::Shapes;
use super::elements::{Ranking, check_room};
use super::rng::fixed_rng;
use crate::diagnostic::{grouped, roughly};
use crate::{Control, Error, Group, Perm, Progress, Result, limits};

/// Up to this order, classes are found by visiting every element.
const SMALL: usize = 10_000;

/// The elements that are conjugate to one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// One of them.
    pub representative: Perm,
    /// Their number.
    pub size: BigUint,
}

impl Group {
    /// The conjugacy classes, sorted by the order of their elements and then by size.
    ///
    /// ```
    /// let classes = cubesift::Group::symmetric(4)?.classes(&cubesift::Control::new())?;
    /// let sizes: Vec<_> = classes.iter().map(|class| class.size.to_string()).collect();
    /// assert_eq!(sizes, ["1", "3", "6", "8", "6"]);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn classes(&self, control: &Control) -> Result<Vec<Class>> {
        let order = self.order(control)?;
        let classes =
            match (order.to_usize().filter(|&order| order <= SMALL), self.as_giant(control)?) {
                (Some(order), _) => self.classes_by_orbits(order, control)?,
                (_, Some(giant)) => giant.classes(control)?,
                _ => match self.solvable_radical(control)? {
                    radical if radical.order(control)?.is_one() => self
                        .classes_by_sampling(&order, control)?
                        .into_iter()
                        .map(|(class, _)| class)
                        .collect(),
                    radical => self.lifted_classes(&radical, control)?,
                },
            };
        let mut keyed = Vec::new();
        for class in classes {
            control.check()?;
            keyed.push(((class.representative.order(), class.size.clone()), class));
        }
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(keyed.into_iter().map(|(_, class)| class).collect())
    }

    /// The classes of a group whose radical is trivial, each with the centraliser of its representative.
    pub(in crate::group) fn classes_with_centralizers(
        &self,
        control: &Control,
    ) -> Result<Vec<(Class, Self)>> {
        let Some(giant) = self.as_giant(control)? else {
            return self.classes_by_sampling(&self.order(control)?, control);
        };
        Ok(giant
            .classes(control)?
            .into_iter()
            .map(|class| (class.clone(), giant.centralizer(&class.representative)))
            .collect())
    }

    /// The classes are the orbits of the group on itself by conjugation.
    fn classes_by_orbits(&self, order: usize, control: &Control) -> Result<Vec<Class>> {
        let ranking = Ranking::new(self, control)?;
        let generators = self.generators().iter().map(|g| (g.inverse(), g)).collect_vec();
        let (mut seen, mut scratch, mut classes) = (vec![false; order], Vec::new(), Vec::new());
        for start in 0..order {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let (mut stack, mut size) = (vec![start], 0u32);
            let mut representative = ranking.element(start);
            while let Some(number) = stack.pop() {
                control.check()?;
                size += 1;
                let x = ranking.element(number);
                for (inverse, g) in &generators {
                    let conjugate =
                        ranking.number(&mut scratch, |p| g.image(x.image(inverse.image(p))));
                    if !std::mem::replace(&mut seen[conjugate], true) {
                        stack.push(conjugate);
                    }
                }
                // Prefer one on the first points, as one would write it by hand.
                if (x.degree(), &x) < (representative.degree(), &representative) {
                    representative = x;
                }
            }
            classes.push(Class { representative, size: size.into() });
            check_room(&classes.len().into(), self.degree(), "or more classes")?;
        }
        Ok(classes)
    }

    /// Walks from an element to a random one that commutes with it, which in the long run meets
    /// small classes as often as large ones (Jerrum, 1995). A class has |G| / |centraliser|
    /// elements, so all are found when their sizes add up to the order.
    fn classes_by_sampling(
        &self,
        order: &BigUint,
        control: &Control,
    ) -> Result<Vec<(Class, Self)>> {
        let mut rng = fixed_rng();
        let shapes = Shapes::new(self);
        let mut known: AHashMap<_, Vec<(Perm, Group)>> = AHashMap::new();
        let (mut classes, mut counted) = (Vec::new(), BigUint::ZERO);
        let (mut element, mut stale) = (Perm::identity(), 0);
        while counted < *order {
            let rivals = known.entry(shapes.of(&element)).or_default();
            let mut centralizer = None;
            // Most shapes have one class, so the test is put off until new shapes have become rare.
            let is_tested = stale > classes.len() / 2;
            stale += 1;
            for (rival, its) in rivals.iter() {
                if !is_tested
                    || self.conjugator_with(&element, rival, Some(its), control)?.is_some()
                {
                    centralizer = Some(its.clone());
                    break;
                }
            }
            let centralizer = match centralizer {
                Some(centralizer) => centralizer,
                None => {
                    let centralizer = self.centralizer(&element, control)?;
                    let size = order / centralizer.order(control)?;
                    counted += &size;
                    stale *= usize::from(!rivals.is_empty());
                    rivals.push((element.clone(), centralizer.clone()));
                    classes.push((Class { representative: element, size }, centralizer.clone()));
                    centralizer
                }
            };
            if classes.len() > limits::SEARCHED_CLASSES {
                return Err(Error::limit(format!(
                    "the group has {} elements in more than {} classes, which is the limit at that size",
                    roughly(order),
                    grouped(limits::SEARCHED_CLASSES)
                )));
            }
            let done = classes.len() as u64;
            control.report(Progress::Step { task: "finding classes", done, total: 0 });
            element = centralizer.random(&mut rng, control)?;
        }
        control.report(Progress::Finished);
        Ok(classes)
    }
}
