//! One search: every path of a given length from some starts to the ends.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use itertools::Itertools;

use super::filter::Filter;
use super::mirrors::{Mirror, mirrors};
use super::perimeter::Perimeter;
use super::prune::{Means, PruneTables, SHARED};
use super::space::{Cells, Ends, Space};
use super::steps::Steps;
use super::walk::{Node, Visitor, Walk};
use crate::control::try_on_threads;
use crate::{Control, Error, Pattern, Progress, Result};

/// The roots for each thread, so that none waits long for the last.
const ROOTS: usize = 128;

/// Steps and ends, with their tables. It serves searches from any starts, on any threads.
pub struct Ground {
    steps: Arc<Steps>,
    ends: Ends,
    space: Space,
    tables: RwLock<PruneTables>,
}

impl Ground {
    pub fn new(steps: Arc<Steps>, ends: Ends, control: &Control) -> Result<Self> {
        let space = Space::new(&steps, &ends, control)?;
        let tables = RwLock::new(PruneTables::new(&space, &steps, &ends)?);
        Ok(Self { steps, ends, space, tables })
    }

    /// About the memory that its tables take.
    pub fn bytes(&self) -> f64 {
        self.tables.read().unwrap_or_else(PoisonError::into_inner).bytes(&self.space)
    }
}

/// How the search of one length ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// All its paths were given, and there may be longer ones.
    Open,
    /// All its paths were given, and there are no longer ones.
    Exhausted,
    /// The caller had enough.
    Stopped,
    /// It would take more nodes than are allowed.
    TooCostly,
}

/// Takes the number of a start and a path from it, and tells whether more are wanted.
type Found<'f> = dyn FnMut(usize, &[usize]) -> Result<bool> + Send + 'f;

pub struct Search {
    ground: Arc<Ground>,
    starts: Vec<Pattern>,
    /// A family that no path may start with.
    free: Option<usize>,
    /// Whether a path may go on from an end, because not every end is a solution.
    passes_ends: bool,
    mirrors: OnceLock<Option<Vec<Vec<Mirror>>>>,
}

/// A start, or a path from one, and the state there.
#[derive(Clone)]
struct Root {
    start: usize,
    path: Vec<usize>,
    node: Node,
    row: Vec<Cells>,
}

impl Search {
    pub fn new(
        ground: Arc<Ground>,
        starts: Vec<Pattern>,
        free: Option<usize>,
        passes_ends: bool,
    ) -> Self {
        Self { ground, starts, free, passes_ends, mirrors: OnceLock::new() }
    }

    /// Gives `found` each canonical path of this `length`. The nodes that it takes come off the
    /// `allowance`.
    pub fn of_length<'f>(
        &self,
        length: usize,
        allowance: &mut f64,
        means: &Means,
        control: &Control,
        found: &'f mut Found<'f>,
    ) -> Result<Flow> {
        let Ground { steps, ends, space, tables } = &*self.ground;
        let (slowness, starts) = (space.slowness(), self.starts.len() as f64);
        let mut tables_to_grow = tables.write().unwrap_or_else(PoisonError::into_inner);
        let is_long = tables_to_grow.nodes(space, length, starts) * slowness > 4.0 * SHARED;
        let find = || mirrors(steps, &self.starts, ends).filter(|all| self.keep_free(all));
        let mirrors = is_long.then(|| self.mirrors.get_or_init(find).as_deref()).flatten();
        let tried = mirrors.map_or(1.0, |all| {
            all.iter().filter(|images| !images.is_empty()).count() as f64 / all.len() as f64
        });
        let size = (length, starts * tried);
        *allowance -= slowness
            * tables_to_grow.prepare(space, size, *allowance / slowness, means, control)?;
        let nodes = tables_to_grow.nodes(space, length, size.1);
        drop(tables_to_grow);
        if nodes * slowness > *allowance {
            return Ok(Flow::TooCostly);
        }

        let tables = tables.read().unwrap_or_else(PoisonError::into_inner);
        let threads = if nodes * slowness > SHARED { means.threads } else { 1 };
        let (ticket, done, ended) = Default::default();
        // Making roots may leave steps out.
        let pruned = AtomicBool::new(threads > 1 || mirrors.is_some());
        let shared = Shared {
            search: self,
            roots: self.roots(length, mirrors, if threads > 1 { threads * ROOTS } else { 0 }),
            mirrors,
            perimeter: &tables.perimeter,
            filters: tables.filters(length),
            found: Mutex::new(found),
            task: format!("trying {length} moves"),
            nodes: nodes as u64,
            allowance: (*allowance / slowness) as u64,
            ticket,
            done,
            pruned,
            ended,
            control,
        };
        let outcome = try_on_threads(threads, || shared.work());
        let done = shared.done.into_inner();
        for spent in &tables.spent {
            spent.fetch_add(done, Relaxed);
        }
        *allowance -= slowness * done as f64;
        match shared.ended.into_inner() {
            Some(flow) => Ok(flow),
            None if shared.pruned.into_inner() => outcome.map(|()| Flow::Open),
            None => outcome.map(|()| Flow::Exhausted),
        }
    }

    /// Whether the mirrors take the free family to itself.
    fn keep_free(&self, mirrors: &[Vec<Mirror>]) -> bool {
        let family = &self.ground.steps.family;
        let free = family.iter().position(|&family| Some(family) == self.free);
        free.is_none_or(|step| {
            mirrors.iter().flatten().all(|m| family[m.steps[step]] == family[step])
        })
    }

    /// The starts, taken further until there are `wanted` roots, and past the first step if
    /// `mirrors` spare some of those.
    fn roots(&self, length: usize, mirrors: Option<&[Vec<Mirror>]>, wanted: usize) -> Vec<Root> {
        let (space, automaton) = (&self.ground.space, &self.ground.space.automaton);
        let state = self.free.map_or(0, |family| automaton.without[family]);
        let root = |(start, pattern)| {
            let (row, hash) = space.row(pattern)?;
            let node = Node { hash, state, left: length as u32, ..Node::default() };
            Some(Root { start, path: Vec::new(), node, row })
        };
        let children = |root: Root| {
            let mut children = Vec::from_iter((root.node.left == 0).then(|| root.clone()));
            let mirrors = mirrors.filter(|_| root.path.is_empty());
            for edge in &automaton.edges[usize::from(root.node.state)] {
                let (number, bundle) =
                    (edge.bundle.into(), &automaton.bundles[usize::from(edge.bundle)]);
                let Some(left) = root.node.left.checked_sub(bundle.cost as u32) else { continue };
                // A mirror image is in another order, so the first step must not decide the order.
                let state = if mirrors.is_some() { automaton.after[number] } else { edge.next };
                let hashes = space.children(&root.row, root.node.hash, number);
                for (step, hash) in bundle.steps.clone().zip(hashes.0) {
                    let mut child =
                        Root { node: Node { hash, state, left, ..root.node }, ..root.clone() };
                    child.path.push(step);
                    let is_tried = mirrors.is_none_or(|all| !all[step].is_empty());
                    children.extend(
                        (is_tried && space.apply(&root.row, step, &mut child.row)).then_some(child),
                    );
                }
            }
            children
        };
        let mut roots = self.starts.iter().enumerate().filter_map(root).collect_vec();
        for depth in 0..length.div_ceil(2) {
            if roots.len() < wanted || depth == 0 && mirrors.is_some() {
                roots = roots.into_iter().flat_map(children).collect();
            }
        }
        roots
    }
}

/// What the threads of one length share.
struct Shared<'a, 'f> {
    search: &'a Search,
    roots: Vec<Root>,
    mirrors: Option<&'a [Vec<Mirror>]>,
    perimeter: &'a Perimeter,
    /// By the cost that is left.
    filters: Vec<Filter<'a>>,
    found: Mutex<&'f mut Found<'f>>,
    task: String,
    /// The nodes that are expected, and that are allowed.
    nodes: u64,
    allowance: u64,
    ticket: AtomicUsize,
    done: AtomicU64,
    /// Whether anything was left out that a longer search might want.
    pruned: AtomicBool,
    ended: OnceLock<Flow>,
    control: &'a Control,
}

impl Shared<'_, '_> {
    fn work(&self) -> Result<()> {
        let mut walk = Walk::new(&self.search.ground.space);
        let (filters, perimeter) = (&self.filters[..], self.perimeter);
        let known = if perimeter.is_whole() { usize::MAX } else { perimeter.radius() };
        let mut visitor = Descent { shared: self, filters, known, pruned: false };
        loop {
            let number = self.ticket.fetch_add(1, Relaxed);
            let Some(Root { node, row, .. }) = self.roots.get(number) else {
                return visitor.report(1, false);
            };
            let (left, node) = (node.left as usize, Node { parent: number as u32, ..*node });
            match visitor.admits(row, node.hash, left) {
                true if left == 0 => self.deliver(number, &[])?,
                true => walk.run([(node, &row[..])].into_iter(), 0, &mut visitor)?,
                false => {}
            }
        }
    }

    /// Hands on a path and its mirror images.
    fn deliver(&self, root: usize, rest: &[usize]) -> Result<()> {
        let (Root { start, path, .. }, search) = (&self.roots[root], self.search);
        let (path, steps) = ([path, rest].concat(), &search.ground.steps);
        let image = |mirror: &Mirror| {
            let image = path.iter().map(|&step| mirror.steps[step]).collect_vec();
            // Of the steps that could come first, only the one that does gives the path.
            let sorted = steps.in_canonical_order(&image);
            (sorted[0] == image[0]).then(|| (mirror.starts[*start], sorted))
        };
        let paths = match self.mirrors.zip(path.first()) {
            Some((mirrors, &first)) => mirrors[first].iter().filter_map(image).collect(),
            None => vec![(*start, path.clone())],
        };
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        for (start, path) in paths.iter().filter(|(_, path)| steps.is_canonical(path, search.free))
        {
            self.go_on()?;
            if !found(*start, path).inspect_err(|_| self.ticket.store(self.roots.len(), Relaxed))? {
                self.ended.get_or_init(|| Flow::Stopped);
            }
        }
        self.go_on()
    }

    /// Fails if the walks are to end. The error is not shown if `ended` says why.
    fn go_on(&self) -> Result<()> {
        self.ended.get().map_or_else(|| self.control.check(), |_| Err(Error::limit("ended")))
    }
}

/// One thread's way down to the ends.
struct Descent<'a, 'f> {
    shared: &'a Shared<'a, 'f>,
    filters: &'a [Filter<'a>],
    /// Up to this distance, the perimeter has every state.
    known: usize,
    pruned: bool,
}

impl Visitor for Descent<'_, '_> {
    #[inline(always)]
    fn filter(&self, left: usize) -> Filter<'_> {
        self.filters[left]
    }

    #[inline(always)]
    fn wants(&self, filter: Filter<'_>, hash: u64, _: usize) -> bool {
        filter.passes(hash)
    }

    #[inline(always)]
    fn admits(&mut self, row: &[Cells], hash: u64, left: usize) -> bool {
        if left > self.known && !self.filters[0].passes(hash) {
            return true;
        }
        let (admitted, is_final) = match self.shared.perimeter.distance(row, hash) {
            Some(0) if !self.shared.search.passes_ends => (left == 0, true),
            Some(distance) => (distance <= left, false),
            None => (left > self.known, self.known == usize::MAX),
        };
        self.pruned |= !is_final && (!admitted || left == 0);
        admitted
    }

    fn found(&mut self, root: usize, path: &[usize]) -> Result<()> {
        self.shared.deliver(root, path)
    }

    fn report(&mut self, children: u64, pruned: bool) -> Result<()> {
        let Shared { task, nodes, control, .. } = self.shared;
        let done = self.shared.done.fetch_add(children, Relaxed) + children;
        self.shared.pruned.fetch_or(pruned || self.pruned, Relaxed);
        if done > self.shared.allowance {
            self.shared.ended.get_or_init(|| Flow::TooCostly);
        }
        if done as f64 > SHARED {
            control.report(Progress::Step { task, done, total: done.max(*nodes) });
        }
        self.shared.go_on()
    }
}
