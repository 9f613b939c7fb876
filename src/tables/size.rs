//! Sizes in bytes, as people write them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A number of bytes. It reads `64M`, `1.5G` or `2GiB`, in powers of 1024.
///
/// ```
/// let size: cubesift::tables::Size = "1.5G".parse()?;
/// assert_eq!((size.0, size.to_string().as_str()), (3 << 29, "1.5 GiB"));
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = text[number.len()..].to_ascii_uppercase();
        let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit);
        let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == prefix);
        match (number.trim().parse::<f64>(), power) {
            (Ok(number), Some(power)) if number >= 0.0 => {
                Ok(Self((number * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err(Error::syntax("expected a size, such as 64M or 2G").at(text, 0..text.len())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let amount = self.0 as f64 / 1024f64.powi(power as i32);
        let decimals = usize::from(power > 0 && amount < 10.0);
        write!(f, "{amount:.decimals$} {}", ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize])
    }
}
