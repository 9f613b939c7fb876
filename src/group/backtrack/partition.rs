//! An ordered partition of the vertices of a graph, refined incrementally and restored in reverse.

use crate::bits::{GOLDEN, folded_product};
use crate::{Control, Result};

/// A number that stands for the pair of a colour and a mark.
pub fn mix(colour: u64, mark: u64) -> u64 {
    folded_product(
        colour ^ GOLDEN,
        mark.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ 0xA076_1D64_78BD_642F,
    )
}

/// Coloured vertices, and labelled arcs. The points come first among the vertices.
#[derive(Default)]
pub struct Graph {
    pub colours: Vec<u64>,
    pub arcs: Vec<(usize, usize, u64)>,
}

impl Graph {
    pub fn on_points(degree: usize) -> Self {
        Self { colours: vec![0; degree], arcs: Vec::new() }
    }

    /// Adds a vertex that stands for a set of points.
    pub fn add_set(&mut self, points: &[usize]) {
        self.arcs.extend(points.iter().map(|&point| (point, self.colours.len(), 0)));
        self.colours.push(1 + points.len() as u64);
    }
}

/// For each vertex, its neighbours either way, each with a weight for the label and the direction.
pub struct Neighbours {
    starts: Vec<usize>,
    ends: Vec<(u32, u32)>,
}

impl Neighbours {
    pub fn new(graph: &Graph) -> Self {
        let both_ways = || {
            graph.arcs.iter().flat_map(|&(a, b, label)| [(a, b, 2 * label), (b, a, 2 * label + 1)])
        };
        let mut starts = vec![0; graph.colours.len() + 1];
        both_ways().for_each(|(from, ..)| starts[from] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut ends = vec![(0, 0); 2 * graph.arcs.len()];
        for (from, to, label) in both_ways() {
            starts[from] -= 1;
            ends[starts[from]] = (to as u32, mix(label, 0) as u32 | 1);
        }
        Self { starts, ends }
    }
}

/// What refining did on the source's side, which it must do again on the target's.
#[derive(Default)]
pub struct Trace {
    pub events: Vec<u64>,
    /// The next event, unless they are being recorded.
    pub replayed: Option<usize>,
}

impl Trace {
    fn agrees(&mut self, event: u64) -> bool {
        let Some(next) = &mut self.replayed else {
            self.events.push(event);
            return true;
        };
        *next += 1;
        self.events.get(*next - 1) == Some(&event)
    }
}

#[derive(Clone, Copy)]
struct Cell {
    start: usize,
    len: usize,
    /// The cell from whose end it was cut.
    parent: usize,
}

/// Cells are numbered as they are made, which does not depend on the vertices' numbers.
#[derive(Clone)]
pub struct Partition {
    vertices: Vec<usize>,
    places: Vec<usize>,
    pub cell_of: Vec<usize>,
    cells: Vec<Cell>,
    /// The cells before this one have told their neighbours apart.
    used: usize,
    /// The vertices that are about to be split off, and their keys, which are otherwise 0.
    touched: Vec<usize>,
    keys: Vec<u64>,
}

impl Partition {
    pub fn new(size: usize) -> Self {
        let (vertices, cells): (Vec<_>, _) =
            ((0..size).collect(), vec![Cell { start: 0, len: size, parent: 0 }]);
        Self {
            places: vertices.clone(),
            vertices,
            cell_of: vec![0; size],
            cells,
            used: 0,
            touched: Vec::new(),
            keys: vec![0; size],
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, number: usize) -> &[usize] {
        &self.vertices[self.cells[number].start..][..self.cells[number].len]
    }

    pub fn parent(&self, number: usize) -> usize {
        self.cells[number].parent
    }

    pub fn is_alone(&self, vertex: usize) -> bool {
        self.cells[self.cell_of[vertex]].len == 1
    }

    /// Goes back to when it had so many cells and was refined.
    pub fn restore(&mut self, cells: usize) {
        for number in (cells..self.len()).rev() {
            let Cell { start, len, parent } = self.cells[number];
            self.vertices[start..][..len].iter().for_each(|&vertex| self.cell_of[vertex] = parent);
            self.cells[parent].len += len;
        }
        self.cells.truncate(cells);
        self.used = cells;
    }

    /// Gives `vertex` a cell of its own.
    pub fn single_out(&mut self, vertex: usize) {
        self.touched.push(vertex);
        self.keys[vertex] = 1;
        self.split();
    }

    /// Splits the cells by a key for each of the first vertices. Tells whether the trace agrees.
    pub fn split_by(&mut self, keys: &[u64], trace: &mut Trace) -> bool {
        let census = self.cell_of.iter().zip(keys).map(|(&cell, &key)| mix(key, cell as u64));
        if !trace.agrees(census.fold(0, u64::wrapping_add)) {
            return false;
        }
        let key = |vertex: &usize| keys.get(*vertex).map_or(0, |&key| mix(key, 0) | 1);
        for cell in self.cells.iter().filter(|cell| cell.len > 1) {
            let members = &self.vertices[cell.start..][..cell.len];
            if members[1..].iter().any(|vertex| keys.get(*vertex) != keys.get(members[0])) {
                self.touched.extend(members);
                members.iter().for_each(|vertex| self.keys[*vertex] = key(vertex));
            }
        }
        let event = self.split();
        trace.agrees(event)
    }

    /// Splits the cells by how they are joined to each new cell, until the partition is equitable. Of the
    /// parts of a cell, the one that keeps its number need not be used again (Hopcroft, 1971).
    pub fn refine(
        &mut self,
        graph: &Neighbours,
        trace: &mut Trace,
        control: &Control,
    ) -> Result<bool> {
        while self.used < self.len() && !graph.ends.is_empty() {
            if self.used % 1024 == 1023 {
                control.check()?;
            }
            let cell = self.cells[self.used];
            self.used += 1;
            for &vertex in &self.vertices[cell.start..][..cell.len] {
                for &(other, weight) in &graph.ends[graph.starts[vertex]..graph.starts[vertex + 1]]
                {
                    let key = &mut self.keys[other as usize];
                    self.touched.extend((*key == 0).then_some(other as usize));
                    *key += u64::from(weight);
                }
            }
            let event = self.split();
            if !trace.agrees(event) {
                return Ok(false);
            }
        }
        self.used = self.len();
        Ok(true)
    }

    /// Cuts the touched vertices from their cells, by their keys. Gives a hash of what it found.
    fn split(&mut self) -> u64 {
        let (mut event, mut moving) = (0u64, Vec::new());
        for vertex in self.touched.drain(..) {
            let (cell, key) = (self.cell_of[vertex], std::mem::take(&mut self.keys[vertex]));
            event = event.wrapping_add(mix(key, cell as u64));
            moving.extend((self.cells[cell].len > 1).then_some((cell, key, vertex)));
        }
        moving.sort_unstable();
        for members in moving.chunk_by(|a, b| a.0 == b.0) {
            let (parent, parts) = (members[0].0, || members.chunk_by(|a, b| a.1 == b.1));
            // If all of the cell was touched, its largest part stays.
            let stays = (members.len() == self.cells[parent].len)
                .then(|| parts().max_by_key(|part| part.len()))
                .flatten();
            for part in parts().filter(|part| stays.is_none_or(|stays| stays[0].1 != part[0].1)) {
                for &(_, _, vertex) in part {
                    self.cells[parent].len -= 1;
                    let (from, to) =
                        (self.places[vertex], self.cells[parent].start + self.cells[parent].len);
                    self.places.swap(vertex, self.vertices[to]);
                    self.vertices.swap(from, to);
                    self.cell_of[vertex] = self.cells.len();
                }
                let start = self.cells[parent].start + self.cells[parent].len;
                self.cells.push(Cell { start, len: part.len(), parent });
            }
        }
        mix(event, self.len() as u64)
    }
}
