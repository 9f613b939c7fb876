//! Where a pair of keys has its entry in a table.

use itertools::Itertools;

use super::code::{Code, first_seen, renamed};
use super::coordinate::Coordinate;
use super::subsets::Ranks;
use super::values::Values;

pub enum Layout {
    /// A row for each first value, and a column for each second one.
    Product { rows: usize, columns: usize },
    /// The same, but only for the first values that show their colours in order.
    Renamed(Renaming),
    /// An entry for each set of `size` among so many `points`.
    Sets { ranks: Ranks, points: usize, size: usize },
    /// Two such sets should be equal. There is an entry for each number of points that one lacks.
    Differences { points: usize, size: usize },
    /// An entry for each number of a matching.
    Matchings { count: usize },
}

/// If both coordinates have the same colours and the goal does not mind which is which, both are
/// renamed so that the first shows them in order.
pub struct Renaming {
    pub columns: usize,
    /// The value of each row.
    pub firsts: Vec<u32>,
    /// For each first value, its row and where its renaming starts in `seconds`.
    pub classes: Vec<[u32; 2]>,
    /// For each renaming, what becomes of each second value.
    pub seconds: Vec<u16>,
}

impl Layout {
    pub fn new([first, second]: [&Coordinate; 2]) -> Self {
        if let Values::Matchings(matchings) = &*first.values {
            return Self::Matchings { count: matchings.count() };
        }
        let (points, size) = (first.marks.bits.len(), first.marks.points.len());
        let [rows, columns] = [first, second].map(|one| one.values.codes().len());
        match (points, second.marks.bits.len()) {
            (0, _) => {
                Renaming::new(first, second).map_or(Self::Product { rows, columns }, Self::Renamed)
            }
            (_, 0) => Self::Sets { ranks: Ranks::new(points, size), points, size },
            _ => Self::Differences { points, size },
        }
    }

    pub fn entries(&self) -> usize {
        match self {
            Self::Product { rows, columns } => rows * columns,
            Self::Renamed(renaming) => renaming.firsts.len() * renaming.columns,
            Self::Sets { ranks, .. } => ranks.count,
            Self::Differences { size, .. } => size + 1,
            Self::Matchings { count } => *count,
        }
    }

    #[inline]
    pub fn index(&self, first: u32, second: u32) -> usize {
        let mut index = [0];
        self.indices(&[first], &[second], &mut index);
        index[0] as usize
    }

    #[inline(always)]
    pub fn indices(&self, firsts: &[u32], seconds: &[u32], indices: &mut [u32]) {
        let all = indices.iter_mut().zip(firsts.iter().zip(seconds));
        match self {
            Self::Product { columns, .. } => {
                all.for_each(|(i, (a, b))| *i = a * *columns as u32 + b)
            }
            Self::Renamed(Renaming { columns, classes, seconds, .. }) => {
                for (index, (&a, &b)) in all {
                    let [row, start] = classes[a as usize];
                    *index = row * *columns as u32 + u32::from(seconds[(start + b) as usize]);
                }
            }
            Self::Sets { ranks, .. } => all.for_each(|(i, (&a, _))| *i = ranks.of(a) as u32),
            Self::Differences { .. } => all.for_each(|(i, (a, b))| *i = (a & !b).count_ones()),
            Self::Matchings { .. } => indices.copy_from_slice(firsts),
        }
    }
}

impl Renaming {
    fn new(first: &Coordinate, second: &Coordinate) -> Option<Self> {
        let colours = |one: &Coordinate| {
            let most = one.marks.points.iter().map(|&(_, colour)| colour).max();
            most.filter(|&most| most > 1 && !one.marks.is_partition)
        };
        colours(first).filter(|&most| colours(second) == Some(most))?;
        let (codes, others) = (first.values.codes(), second.values.codes());
        let in_order = |&code: &Code| renamed(code, &first_seen(code)) == code;
        let firsts = codes.iter().positions(in_order).map(|value| value as u32).collect_vec();
        let namings = codes.iter().map(|&code| first_seen(code)).unique().collect_vec();
        let class = |&code: &Code| {
            let names = first_seen(code);
            let row = firsts.binary_search(&first.number(renamed(code, &names))?).ok()?;
            let naming = namings.iter().position(|known| *known == names)?;
            Some([row as u32, (naming * others.len()) as u32])
        };
        let classes = codes.iter().map(class).collect::<Option<_>>()?;
        let seconds = namings.iter().cartesian_product(others);
        let seconds =
            seconds.map(|(names, &code)| Some(second.number(renamed(code, names))? as u16));
        Some(Self {
            columns: others.len(),
            classes,
            seconds: seconds.collect::<Option<_>>()?,
            firsts,
        })
    }
}
