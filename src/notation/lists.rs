//! Lists of points, and the permutations that they spell: cycles, images and two-line notation.

use std::ops::Range;

use itertools::Itertools;
use nom::Input as _;
use nom::character::complete::digit1;

use super::spacing::blank;
use super::syntax::{
    Input, Parsed, Stop, after, between, closing, expected, fail, first_character, peek, skip,
};
use crate::{Error, Perm, limits};

/// What even the smallest permutation counts as, against the limit of points in all.
pub const LEAST_POINTS: usize = 32;

/// Points counted from 0, each with its place in the text.
type Points = Vec<(usize, Range<usize>)>;

/// A product of cycles, to which appending one costs only its length.
#[derive(Default)]
struct Product {
    preimages: Vec<u32>,
    /// The number of the last cycle that held each point.
    seen_in: Vec<u32>,
    cycles: u32,
    overlapping: bool,
}

impl Product {
    fn append(&mut self, cycle: &Points) -> Result<(), nom::Err<Stop>> {
        self.cycles += 1;
        for (point, span) in cycle {
            self.preimages.extend(self.preimages.len() as u32..=*point as u32);
            self.seen_in.resize(self.preimages.len(), 0);
            let earlier = std::mem::replace(&mut self.seen_in[*point], self.cycles);
            if earlier == self.cycles {
                let error = Error::syntax("this point occurs twice in one cycle")
                    .help("a cycle closes by itself: (1,2,3) already sends 3 back to 1");
                return Err(fail(span.clone(), error));
            }
            self.overlapping |= earlier != 0 && cycle.len() > 1;
        }
        for (point, _) in cycle.iter().skip(1) {
            self.preimages.swap(cycle[0].0, *point);
        }
        Ok(())
    }
}

/// Reads the permutations that lists of points spell, and keeps account of a whole text.
pub struct ListReader {
    pub zero_based: bool,
    pub notes: Vec<String>,
    work: usize,
}

impl ListReader {
    pub fn new(zero_based: bool) -> Self {
        Self { zero_based, notes: Vec::new(), work: 0 }
    }

    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) && self.notes.len() < 10 {
            self.notes.push(note.to_owned());
        }
    }

    /// Accounts for work on `points` images, which bounds the time and memory of one text.
    pub fn charge(&mut self, points: usize, span: Range<usize>) -> Result<(), nom::Err<Stop>> {
        self.work += points.max(LEAST_POINTS);
        limits::check_total(self.work).map_err(|error| fail(span, error))
    }

    /// Cycles side by side. `gap` skips what may lie between two. Unless they are `explicit`,
    /// as after `Permutation`, a lone `(123)` is refused as ambiguous.
    pub fn cycles<'a>(
        &mut self,
        input: Input<'a>,
        gap: impl Fn(Input<'a>) -> Input<'a>,
        explicit: bool,
    ) -> Parsed<'a, Perm> {
        let (mut product, mut next, mut rest) = (Product::default(), input, input);
        let (mut separated, mut run_together) = (explicit, None);
        while starts_cycle(next) {
            let (end, cycle) = self.row(next)?;
            let raised = blank(end, false).starts_with(['^', '\'']);
            // A power covers all the cycles of a permutation as GAP writes it, and only the last
            // of a textbook's product.
            if raised && product.cycles > 0 && cycle.len() > 1 {
                let is_new =
                    |point: usize| product.seen_in.get(point).is_none_or(|&seen| seen == 0);
                let literal = next[..next.len() - end.len()].contains(',')
                    && !product.overlapping
                    && cycle.iter().all(|&(point, _)| is_new(point));
                if !literal {
                    break;
                }
                if blank(end, false).starts_with('^') {
                    self.note("the power covers all the cycles before it, as in GAP");
                }
            }
            match &cycle[..] {
                [(_, span)] if span.len() > 1 => drop(run_together.get_or_insert(span.clone())),
                points => separated |= points.len() > 1,
            }
            product.append(&cycle)?;
            (rest, next) = (end, gap(end));
        }
        if let Some(span) = run_together.filter(|_| !explicit) {
            let digits = &input[span.start - input.location_offset()..][..span.len()];
            if !separated {
                let spaced = digits.chars().join(" ");
                let error = Error::syntax(format!("({digits}) may be one point or a cycle"))
                    .help(format!("for a cycle, separate the points: ({spaced})"));
                return Err(fail(span, error));
            }
            self.note(&format!("({digits}) is read as the single point {digits}, which stays put"));
        }
        Ok((rest, self.multiply_out(product, between(input, rest))?))
    }

    fn multiply_out(&mut self, product: Product, at: Range<usize>) -> Result<Perm, nom::Err<Stop>> {
        self.charge(product.preimages.len(), at)?;
        if product.overlapping {
            self.note("the cycles overlap, and are multiplied from left to right");
        }
        let preimages = product.preimages;
        Ok(Perm::from_fn(preimages.len(), |point| preimages[point] as usize).inverse())
    }

    /// A square or curly bracket that holds images, or lists of points.
    pub fn list<'a>(&mut self, open: Input<'a>) -> Parsed<'a, Perm> {
        let mut next = blank(open.take_from(1), true);
        if next.starts_with("...") {
            let error = Error::syntax("GAP has cut this permutation short")
                .help("show it in full with Print(...)");
            return Err(fail(between(next, skip(next, |c| c == '.')), error));
        }
        if !next.starts_with(['[', '{']) {
            let (rest, images) = self.row(open)?;
            let points = (0..images.len()).map(|point| (point, between(open, rest))).collect();
            return Ok((rest, self.mapping(&points, &images)?));
        }
        let mut rows = Vec::new();
        while next.starts_with(['[', '{']) {
            let (end, row) = self.row(next)?;
            rows.push(row);
            next = blank(skip(blank(end, true), |c| c == ','), true);
        }
        let (rest, ()) = closing(open, next)?;
        let sorted = |row: &Points| row.iter().map(|&(point, _)| point).sorted();
        if let [top, bottom] = &rows[..]
            && sorted(top).eq(sorted(bottom))
        {
            self.note("read as two-line notation: the second list holds the images of the first");
            return Ok((rest, self.mapping(top, bottom)?));
        }
        let mut product = Product::default();
        rows.iter().try_for_each(|row| product.append(row))?;
        Ok((rest, self.multiply_out(product, between(open, rest))?))
    }

    /// LaTeX's `\begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}`; with one row, a cycle.
    pub fn matrix<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Perm> {
        let past_name = |input| skip(skip(input, |c| c != '}'), |c| "}{clr".contains(c));
        let (rest, top) = self.points(past_name(input))?;
        let (rest, bottom) = self.points(after("\\\\", rest).unwrap_or(rest))?;
        let rest = blank(after("\\\\", rest).unwrap_or(rest), true);
        let end = past_name(after("\\end", rest).ok_or_else(|| expected("`\\end`", rest))?);
        if bottom.is_empty() {
            let mut product = Product::default();
            product.append(&top)?;
            return Ok((end, self.multiply_out(product, between(input, end))?));
        }
        if top.len() != bottom.len() {
            return Err(fail(between(input, end), Error::syntax("the two rows differ in length")));
        }
        Ok((end, self.mapping(&top, &bottom)?))
    }

    /// The permutation that sends each of `points` to the entry of `images` below it.
    fn mapping(&mut self, points: &Points, images: &Points) -> Result<Perm, nom::Err<Stop>> {
        let degree = points.iter().map(|(point, _)| point + 1).max().unwrap_or(0);
        self.charge(degree, points.first().map_or(0..0, |(_, span)| span.clone()))?;
        let mut waiting = vec![None; degree];
        for (point, span) in points {
            if waiting[*point].replace(true).is_some() {
                return Err(fail(span.clone(), Error::syntax("this point occurs twice")));
            }
        }
        let mut table: Vec<usize> = (0..degree).collect();
        for ((point, _), (image, span)) in points.iter().zip(images) {
            let message = match waiting.get_mut(*image).and_then(|slot| slot.replace(false)) {
                Some(true) => {
                    table[*point] = *image;
                    continue;
                }
                Some(false) => "this image occurs twice".to_owned(),
                None => format!("this is not one of the {} points being rearranged", points.len()),
            };
            let help = "a list gives the image of each point in turn; a cycle takes round brackets";
            return Err(fail(span.clone(), Error::syntax(message).help(help)));
        }
        Ok(Perm::from_fn(degree, |point| table[point]))
    }

    /// Points in one bracket.
    fn row<'a>(&mut self, open: Input<'a>) -> Parsed<'a, Points> {
        let (mut rest, mut points) = self.points(open.take_from(1))?;
        if rest.starts_with("..") && !rest.starts_with("...") && open.starts_with('[') {
            (rest, points) = self.range(&points, rest)?;
        }
        if let Some(size) = after("size=", rest).filter(|_| open.starts_with('(')) {
            rest = blank(skip(size, |c| c.is_ascii_digit()), true);
        }
        if rest.starts_with("...") {
            let error = Error::syntax("points are left out here").help("write them all");
            return Err(fail(between(rest, skip(rest, |c| c == '.')), error));
        }
        Ok((closing(open, rest)?.0, points))
    }

    /// GAP's `[1..5]` or `[5, 4..1]`, from the `dots` after its first points.
    fn range<'a>(&mut self, first: &Points, dots: Input<'a>) -> Parsed<'a, Points> {
        let (end, last) = self.point(blank(dots.take_from(2), true))?;
        let span = between(dots, end);
        let (start, step) = match first[..] {
            [(start, _)] => (start as isize, 1),
            [(start, _), (second, _)] => (start as isize, second as isize - start as isize),
            _ => (0, 0),
        };
        let distance = last as isize - start;
        if step == 0 || distance % step != 0 || distance / step < 0 {
            let error = Error::syntax("this range does not reach its last point")
                .help("[1..4] rises by one, and [4, 3..1] or [1, 3..7] by its first step");
            return Err(fail(span, error));
        }
        let count = distance / step + 1;
        self.charge(8 * count as usize, span.clone())?;
        let points = (0..count).map(|n| ((start + n * step) as usize, span.clone()));
        Ok((blank(end, true), points.collect()))
    }

    /// Points that commas or spaces separate. A lone point may keep Python's trailing comma.
    fn points<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Points> {
        let (mut rest, mut points) = (blank(input, true), Points::new());
        let mut follows_comma = false;
        while rest.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == ',') {
            let (end, point) = match split_number(rest, follows_comma) {
                Some((end, digits)) => {
                    self.note(&format!("a line ends inside a number, which is read as {digits}"));
                    (end, self.numbered(&digits, between(rest, end))?)
                }
                None => self.point(rest)?,
            };
            points.push((point, between(rest, end)));
            if points.len() > limits::DEGREE {
                let error = limits::exceeded(limits::DEGREE, "points");
                return Err(fail(between(rest, end), error));
            }
            rest = blank(end, true);
            follows_comma = rest.starts_with(',');
            if matches!(peek(rest), Some(',' | '&' | ';')) {
                rest = blank(rest.take_from(1), true);
                if rest.starts_with(')') && points.len() > 1 {
                    return Err(expected("a point", rest));
                }
            }
        }
        Ok((rest, points))
    }

    fn point<'a>(&self, input: Input<'a>) -> Parsed<'a, usize> {
        if input.starts_with('-') {
            return Err(fail(first_character(input), Error::syntax("a point cannot be negative")));
        }
        let (rest, digits) = digit1::<_, Stop>(input).map_err(|_| expected("a point", input))?;
        Ok((rest, self.numbered(&digits, between(input, rest))?))
    }

    fn numbered(&self, digits: &str, span: Range<usize>) -> Result<usize, nom::Err<Stop>> {
        let first = usize::from(!self.zero_based);
        let error = match digits.parse::<usize>().map(|number| number.checked_sub(first)) {
            Ok(Some(point)) if point < limits::DEGREE => return Ok(point),
            Ok(None) => Error::syntax("points count from 1")
                .help("for points counted from 0, as sympy prints them, add --zero-based"),
            _ => Error::limit(format!("this point is past the limit of {} points", limits::DEGREE)),
        };
        Err(fail(span, error))
    }
}

/// The end and the digits of a number that a terminal has broken at its last column. Only among
/// commas can that be told from two numbers.
fn split_number(input: Input<'_>, follows_comma: bool) -> Option<(Input<'_>, String)> {
    /// The fewest columns at which terminals and mailers break lines.
    const COLUMNS: usize = 72;
    let head = skip(input, |c| c.is_ascii_digit());
    let below =
        after("\n", head).filter(|below| below.starts_with(|c: char| c.is_ascii_digit()))?;
    let end = skip(below, |c| c.is_ascii_digit());
    let is_split = (follows_comma || end.starts_with(',')) && head.get_column() > COLUMNS;
    is_split.then(|| (end, input[..input.len() - end.len()].replace('\n', "")))
}

/// Whether `input` starts with a round bracket that holds points or nothing.
pub fn starts_cycle(input: Input<'_>) -> bool {
    after("(", input)
        .map(|inside| blank(inside, true))
        .is_some_and(|inside| inside.starts_with(|c: char| c.is_ascii_digit() || "),-".contains(c)))
}

/// Whether `line` has an opening bracket with two numbers after it.
pub fn holds_points(line: &str) -> bool {
    line.split(['(', '[', '{']).skip(1).any(|inside| {
        let inside = inside.trim_start();
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit());
        let next = rest.trim_start_matches([',', ' ']);
        rest.len() < inside.len() && next.starts_with(|c: char| c.is_ascii_digit())
    })
}
