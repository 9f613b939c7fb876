//! The forgiving readers: permutations, move sequences and generator files.

use crate::{Error, Perm, Result};

impl std::str::FromStr for Perm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut product = Perm::identity();
        for cycle in text.split(')') {
            let points = cycle.split(['(', ',', ' ']).filter(|point| !point.is_empty());
            let points: Option<Vec<usize>> =
                points.map(|p| p.parse::<usize>().ok()?.checked_sub(1)).collect();
            let points =
                points.ok_or_else(|| Error::syntax("expected cycles").at(text, 0..text.len()))?;
            let mut images: Vec<usize> = (0..points.iter().max().map_or(0, |p| p + 1)).collect();
            for (place, &point) in points.iter().enumerate() {
                images[point] = points[(place + 1) % points.len()];
            }
            product = &product * &Perm::from_images(images)?;
        }
        Ok(product)
    }
}
