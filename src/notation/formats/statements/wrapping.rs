//! Telling a permutation that GAP has wrapped from several that stand one a line.
//!
//! GAP prints disjoint cycles, each from its least point and in the order of those points. It ends
//! a line between two cycles, with no mark, only if the line is nearly full and the next cycle does
//! not fit. Lines that have all these properties are one permutation. If the text shows no other
//! sign of GAP, separate generators are likelier in two cases: lines that are copies of each other
//! on other points, as opposite faces are, and a first line that is one cycle.

use ahash::AHashSet;
use itertools::Itertools;

use crate::notation::lists::holds_points;
use crate::notation::spacing::prompt;
use crate::notation::syntax::Input;

/// The longest line that GAP prints on 80 columns.
const WIDTH: usize = 78;
/// How much of a line GAP leaves empty at most, rather than break inside a cycle.
const SLACK: usize = 18;
/// Lines with more cycles than this are alike by chance, as those of an involution are.
const COPIED_CYCLES: usize = 5;

pub struct Wrapping<'a> {
    text: &'a str,
    /// The indent of the whole text.
    margin: usize,
    /// The longest line that was printed, or `None` if lines are plainly not wrapped.
    width: Option<usize>,
    /// Whether the text has GAP's prompt, or a line that ends inside a cycle.
    has_signs: bool,
    /// The offset before which nothing is left to judge.
    decided: usize,
    /// An offset and the number of its line, from which the next is counted.
    counted: (usize, usize),
}

/// What has been decided about some lines.
pub struct Verdict {
    /// Where the permutation ends, if they are one.
    pub end: Option<usize>,
    pub note: String,
}

/// Cycles up to a line's end between two cycles.
#[derive(Default)]
struct Stretch {
    end: usize,
    least: usize,
    greatest: usize,
    lengths: Vec<usize>,
}

impl<'a> Wrapping<'a> {
    pub fn of(text: &'a str) -> Self {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let lines = || text.lines().map(str::trim_end).filter(|line| holds_points(line));
        let margin = lines().map(indent).min().unwrap_or(0);
        let is_printed = |line: &&str| {
            let line = line.trim_start();
            !line.starts_with(['#', '/']) && prompt(Input::new(line)).len() == line.len()
        };
        let printed = || lines().filter(is_printed);
        let longest = printed().map(|line| line.len() - margin).max().unwrap_or(0);
        let is_broken = printed().any(|line| line.rfind('(') > line.rfind(')'));
        let width = if longest <= WIDTH + 2 { Some(WIDTH) } else { is_broken.then_some(longest) };
        let has_signs = is_broken || text.contains("gap>");
        let has_bare_line = text.lines().skip(1).any(|line| line.trim_start().starts_with('('));
        let decided = if has_bare_line { 0 } else { text.len() };
        Self { text, margin, width, has_signs, decided, counted: (0, 1) }
    }

    /// The verdict on the cycles at `start`, if the next line may continue them.
    pub fn judge(&mut self, start: usize) -> Option<Verdict> {
        if start < self.decided {
            return None;
        }
        let stretches = self.stretches(start);
        let [first, .., last] = &stretches[..] else { return None };
        let is_padded = self.text[start..first.end].contains("( ");
        let lengths = stretches.iter().map(|stretch| stretch.lengths.iter().sorted().collect_vec());
        // Many like lines are rather an element of prime order, unless each has its own range.
        let are_shifted = !is_padded && stretches.windows(2).all(|s| s[0].greatest < s[1].least);
        let are_copies = first.lengths.len() <= COPIED_CYCLES
            && { lengths }.all_equal()
            && (stretches.len() == 2 || are_shifted);
        let is_lone = first.lengths.len() == 1 && !is_padded;
        let lines = format!("lines {} to {}", self.line(start), self.line(last.end));
        self.decided = last.end;
        Some(match self.width.is_none() || !self.has_signs && (are_copies || is_lone) {
            true => Verdict {
                end: None,
                note: format!(
                    "{lines} are read as separate permutations; if GAP wrapped one, join them"
                ),
            },
            false => Verdict {
                end: Some(last.end),
                note: format!(
                    "{lines} are read as one permutation that GAP wrapped; \
                     if they are several, put commas between them"
                ),
            },
        })
    }

    fn line(&mut self, offset: usize) -> usize {
        let (from, line) = self.counted;
        self.counted = (offset, line + self.text[from..offset].matches('\n').count());
        self.counted.1
    }

    /// The longest run of stretches from `start` that GAP could have printed as one permutation.
    fn stretches(&self, start: usize) -> Vec<Stretch> {
        let (mut stretches, mut stretch) = (Vec::new(), Stretch::default());
        let (mut seen, mut least, mut next) = (AHashSet::new(), None, start);
        while let Some((end, points)) = self.cycle(next) {
            let is_in_order = least < Some(points[0]) && points.iter().min() == Some(&points[0]);
            if !is_in_order || !points.iter().all(|&point| seen.insert(point)) {
                break;
            }
            (least, next) = (Some(points[0]), end);
            if stretch.lengths.is_empty() {
                stretch.least = points[0];
            }
            stretch.greatest = points.iter().copied().fold(stretch.greatest, usize::max);
            stretch.lengths.push(points.len());
            let rest = self.text[end..].trim_start_matches(' ');
            if rest.is_empty() || rest.starts_with(['\n', ',', ';']) {
                stretches.push(Stretch { end, ..std::mem::take(&mut stretch) });
                let Some(below) = rest.strip_prefix('\n') else { break };
                next = self.text.len() - below.trim_start_matches(' ').len();
                if !self.is_full(end, next) {
                    break;
                }
            }
        }
        stretches
    }

    /// Whether the line that ends at `end` had no room for the cycle at `next`.
    fn is_full(&self, end: usize, next: usize) -> bool {
        let start = self.text[..end].rfind('\n').map_or(0, |newline| newline + 1);
        let (used, width) =
            ((end - start).saturating_sub(self.margin), self.width.unwrap_or(WIDTH));
        let needed = self.cycle(next).map_or(0, |(after, _)| after - next);
        used + SLACK >= width && used + needed > width
    }

    /// The end and the points of the cycle at `start`, if it is written with commas.
    fn cycle(&self, start: usize) -> Option<(usize, Vec<usize>)> {
        let inside = self.text[start..].strip_prefix('(')?;
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit() || ", \n".contains(c));
        let points = inside[..inside.len() - rest.len()].split(',');
        let point = |digits: &str| digits.trim().replace('\n', "").parse().ok();
        let points: Vec<usize> = points.map(point).collect::<Option<_>>()?;
        (points.len() > 1).then_some((self.text.len() - rest.strip_prefix(')')?.len(), points))
    }
}
