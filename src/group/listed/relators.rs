//! A presentation of a given group on its own generators, by Cannon's method (1973).
//!
//! The edges of a spanning tree of the Cayley graph are marked. If a relator's loop has only one
//! edge that is unmarked, that edge follows from the others, and is marked. When nothing more follows,
//! the shortest loop through an unmarked edge becomes a relator. Last, relators that Todd–Coxeter
//! enumeration quickly shows to follow from the others are dropped.

use itertools::Itertools;

use super::{Listed, ONE};
use crate::group::presentation::{columns, enumerate};
use crate::group::{Letter, Presentation};
use crate::{Control, Group, Result, Word};

/// The steps of Todd–Coxeter enumeration that go into shortening the list of relators.
const PRUNING_STEPS: u64 = 50_000_000;

/// The Cayley graph. Columns are generators and their inverses, as in a coset table.
struct Graph {
    targets: Vec<Vec<u32>>,
    is_marked: Vec<Vec<bool>>,
    /// Edges whose consequences have not been drawn.
    fresh: Vec<(usize, usize)>,
    /// For each column, the rotations of the relators and their inverses that start with it.
    rotations: Vec<Vec<Vec<usize>>>,
}

impl Graph {
    fn mark(&mut self, from: usize, column: usize) {
        self.is_marked[column][from] = true;
        self.is_marked[column ^ 1][self.targets[column][from] as usize] = true;
        self.fresh.push((from, column));
    }

    /// The only unmarked edge on the loop that `word` makes from `start`.
    fn only_unmarked(&self, start: usize, word: &[usize]) -> Option<(usize, usize)> {
        let edges = word.iter().scan(start, |at, &column| {
            let from = *at;
            *at = self.targets[column][from] as usize;
            Some((from, column))
        });
        edges.filter(|&(from, column)| !self.is_marked[column][from]).exactly_one().ok()
    }

    fn add_relator(&mut self, word: &[usize], control: &Control) -> Result<()> {
        let inverse = word.iter().rev().map(|column| column ^ 1).collect_vec();
        for word in [word, &inverse] {
            let rotations = (0..word.len()).map(|start| [&word[start..], &word[..start]].concat());
            for rotation in rotations.enumerate().take_while(|(start, r)| *start == 0 || r != word)
            {
                self.rotations[rotation.1[0]].push(rotation.1);
            }
        }
        self.fresh.clear();
        for start in 0..self.targets[0].len() {
            if let Some((from, column)) = self.only_unmarked(start, word) {
                self.mark(from, column);
            }
        }
        while let Some((start, column)) = self.fresh.pop() {
            control.check()?;
            for rotation in 0..self.rotations[column].len() {
                if let Some((from, column)) =
                    self.only_unmarked(start, &self.rotations[column][rotation])
                {
                    self.mark(from, column);
                }
            }
        }
        Ok(())
    }
}

impl Listed {
    fn relators(&self, control: &Control) -> Result<Vec<Word>> {
        let generators = self.group.generators().iter().map(|g| self.place(g)).collect_vec();
        let steps = generators.iter().flat_map(|&g| [g, self.inverse(g)]);
        let targets = steps
            .map(|g| (0..self.len()).map(|x| self.product(x, g) as u32).collect_vec())
            .collect_vec();
        let width = targets.len();
        let is_marked = vec![vec![false; self.len()]; width];
        let mut graph =
            Graph { targets, is_marked, fresh: Vec::new(), rotations: vec![Vec::new(); width] };

        let (mut walk, mut parents, mut next) = (vec![ONE], vec![None; self.len()], 0);
        while let Some(&from) = walk.get(next) {
            for column in 0..width {
                let to = graph.targets[column][from] as usize;
                if to != ONE && parents[to].is_none() {
                    parents[to] = Some((from, column));
                    walk.push(to);
                    graph.mark(from, column);
                }
            }
            next += 1;
        }
        let letter =
            |column: usize| Letter { generator: column / 2, exponent: 1 - 2 * (column % 2) as i64 };
        let way_back = |x: usize| {
            let edges = std::iter::successors(parents[x], |&(from, _)| parents[from]);
            edges.map(|(_, column)| letter(column ^ 1)).collect::<Word>()
        };

        let mut relators = Vec::new();
        for (generator, &place) in generators.iter().enumerate() {
            let power =
                Word::from_iter([Letter { generator, exponent: self.orders[place] as i64 }]);
            graph.add_relator(&columns(&power), control)?;
            relators.push(power);
        }
        for (&from, column) in walk.iter().cartesian_product(0..width) {
            if !graph.is_marked[column][from] {
                let (there, back) =
                    (way_back(from).inverse(), way_back(graph.targets[column][from] as usize));
                let word: Word = [there.letters(), &[letter(column)], back.letters()]
                    .concat()
                    .into_iter()
                    .collect();
                graph.add_relator(&columns(&word), control)?;
                relators.push(tidied(&word, |generator| self.orders[generators[generator]] == 2));
            }
        }
        Ok(relators)
    }
}

/// An equivalent relator that is easier to read: without inverses of involutions, with few other
/// inverses, and starting at the first generator.
fn tidied(word: &Word, is_involution: impl Fn(usize) -> bool) -> Word {
    let plain = |letter: &Letter| match is_involution(letter.generator) {
        true => Letter { exponent: letter.exponent.abs(), ..*letter },
        false => *letter,
    };
    let rotations = [word.clone(), word.inverse()].into_iter().flat_map(|word| {
        let letters = word.letters().iter().map(plain).collect_vec();
        (0..letters.len())
            .map(move |start| Word::from_iter([&letters[start..], &letters[..start]].concat()))
    });
    let key = |word: &Word| {
        let inverses = word.letters().iter().filter(|letter| letter.exponent < 0).count();
        (word.letters().len(), inverses, columns(word))
    };
    rotations.min_by_key(key).unwrap_or_default()
}

impl Group {
    /// Relations among the generators from which all others follow. They are few, but not always
    /// the fewest.
    ///
    /// ```
    /// let presentation = cubesift::Group::dihedral(5)?.presentation(&cubesift::Control::new())?;
    /// assert_eq!(presentation.to_string(), "a, b | a^5, b^2, (a b)^2");
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn presentation(&self, control: &Control) -> Result<Presentation> {
        let listed = Listed::new(self, control)?;
        let (mut relators, count) = (listed.relators(control)?, self.generators().len());
        let steps = PRUNING_STEPS / relators.len().max(1) as u64;
        for place in (count..relators.len()).rev() {
            let others = relators.iter().enumerate().filter(|&(other, _)| other != place);
            let others = others.map(|(_, word)| columns(word)).collect_vec();
            let table = enumerate(count, &others, 16 * listed.len() + 1000, steps, control)?;
            if table.is_some_and(|table| table[0].len() == listed.len()) {
                relators.remove(place);
            }
        }
        Ok(Presentation { names: self.names().to_vec(), relators })
    }
}
