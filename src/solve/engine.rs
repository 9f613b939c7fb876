//! The one way in: from a request to the solver that suits it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::algs::commutators::Commutator;
use super::algs::{self, Finder, RecentTables};
use super::answer::{Answer, Listing, Solution};
use super::choice::Choice;
use super::options::{Method, Settings};
use super::recent::Recent;
use super::reduction::{Means, Reducers, Reduction};
use super::request::Request;
use super::searches::{CubeSearch, build_tables, undoing};
use super::words::{Wanted, WordSearch};
use super::{beginner, pocket, two_phase};
use crate::group::factor::Allowance;
use crate::group::{Effort, Factorizer, Letter};
use crate::search::Resources;
use crate::tables::{Cache, Entry, Size};
use crate::{
    Control, Error, ErrorKind, Group, Metric, Move, Perm, Progress, Puzzle, Result, State, Word,
    limits,
};

/// After so many cubes of one batch, the large tables would soon pay for their build.
const BIG_BATCH: usize = 200;
/// What the tables of the search for any puzzle may take, unless the request says.
const SEARCH_MEMORY: Size = Size(2 << 30);

/// Solves any state of any puzzle. It is handed the cache and the threads that it may use, and
/// keeps its tables between requests. Clones share them, and may be used on any threads.
///
/// ```
/// use cubesift::{Control, Engine, Puzzle, Request, State, puzzle::catalogue};
/// let (engine, control) = (Engine::new(), Control::new());
/// let answer = engine.solve(&Request::new("R U".parse()?), &control)?;
/// assert_eq!(answer.best().alg.to_string(), "U' R'");
///
/// let skewb = catalogue::find("skewb")?.unwrap();
/// let mut request = Request::new(State::from_alg(&skewb, skewb.read_alg("R U R")?)?);
/// request.moves = Some("R U".into());
/// assert_eq!(engine.solve(&request, &control)?.best().length, 3);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    cache: Option<Cache>,
    threads: usize,
    solvers: Arc<Solvers>,
}

/// Each solver under all that its tables depend on.
#[derive(Default)]
struct Solvers {
    searches: Recent<(Method, Metric, Option<Size>, bool), CubeSearch>,
    words: Recent<(Puzzle, Option<String>, Metric, Effort), WordSearch>,
    factorizers: Recent<(Group, Effort), Factorizer>,
    algs: RecentTables,
    reducers: Reducers,
    /// The cubes of batches that were solved without the large tables.
    slow_cubes: AtomicUsize,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine that works on the calling thread and does not touch the disk.
    pub fn new() -> Self {
        Self { cache: None, threads: 1, solvers: Arc::default() }
    }

    /// An engine like this one, which keeps tables that are slow to build in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache: Some(cache), solvers: Arc::default(), ..self }
    }

    /// The same engine, which builds tables and makes long searches on so many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, limits::THREADS), ..self }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Moves that take the request's state to its target. If the state was given as moves that
    /// the solution may use, it is never longer than undoing them.
    ///
    /// Without a `time` or a `max_length`, the same request and tables give the same answer;
    /// only the optimal search may pick another shortest one, by its threads and its table.
    pub fn solve(&self, request: &Request, control: &Control) -> Result<Answer> {
        limits::within(request.count, limits::SOLUTIONS, "solutions")?;
        let state = request.relative()?;
        let search = || self.finding(request, control, |finder| finder.solve(control));
        match request.choice(control)? {
            Choice::Beginner => beginner::solve(&state, request, control),
            Choice::Reduction(reduction) => self.by_reduction(reduction, control),
            Choice::Pocket => pocket::answer(&state, request, control),
            Choice::Cube(turns) => self.by_search(&state, turns, request, control),
            Choice::Search => search(),
            Choice::SearchOrWord => match search() {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.by_word(&state, request, control)
                }
                answer => answer,
            },
            Choice::Word => self.by_word(&state, request, control),
        }
    }

    /// Gives `found` every solution of up to the request's `max_length`, shortest first, or
    /// without one every shortest solution. Its `count` and `method` play no part.
    ///
    /// Sequences that differ only in the order of commuting moves count once. None has moves that
    /// cancel or merge, and none passes through the goal on its way.
    ///
    /// ```
    /// use cubesift::{Control, Engine, Request};
    /// use std::ops::ControlFlow;
    /// let mut request = Request::new("R U' R U R U R U' R' U' R2".parse()?);
    /// (request.moves, request.max_length) = (Some("R U".into()), Some(13));
    /// let mut lengths = Vec::new();
    /// Engine::new().algs(&request, &Control::new(), |solution| {
    ///     lengths.push(solution.length);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lengths, [11, 13, 13, 13, 13]);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn algs(
        &self,
        request: &Request,
        control: &Control,
        mut found: impl FnMut(Solution) -> ControlFlow<()> + Send,
    ) -> Result<Listing> {
        self.finding(request, control, |finder| {
            finder.list(control, &mut |one| found(one).is_continue())
        })
    }

    /// The shortest commutators that solve a cycle of three pieces, or with a `max_length` all that
    /// are found up to it. Those who solve a cube by commutators count by [`Metric::Slice`].
    pub fn commutators(&self, request: &Request, control: &Control) -> Result<Vec<Commutator>> {
        self.finding(request, control, |finder| finder.commutators(control))
    }

    /// A word of the fewest steps that takes `element` into the second of the `groups`.
    pub(crate) fn route(
        &self,
        element: &Perm,
        groups: (&Group, &Group),
        all_powers: bool,
        control: &Control,
    ) -> Result<Word> {
        let resources = Resources { threads: 1, memory: SEARCH_MEMORY, cache: None };
        algs::route::route(element, groups, all_powers, (&self.solvers.algs, &resources), control)
    }

    /// Runs `work` with the search for any puzzle.
    fn finding<T>(
        &self,
        request: &Request,
        control: &Control,
        work: impl FnOnce(&Finder<'_>) -> Result<T>,
    ) -> Result<T> {
        request.relative()?;
        if request.target.is_some() && !request.goals.is_empty() {
            return Err(Error::syntax("a target and a goal both say where to stop")
                .help("give one of them"));
        }
        let quick_method = request.quick_method();
        if let Some(method) = request.method.filter(|&m| m != Method::Optimal && m != quick_method)
        {
            let message = format!(
                "the method {} cannot take these moves, this goal or this metric",
                method.name()
            );
            return Err(Error::syntax(message)
                .help("leave out --method, or choose optimal, minkwitz or insertion"));
        }
        let factor = |group: &Group, wanted: Wanted<'_>, time: Option<Duration>| {
            if let (Method::TwoPhase, Wanted::Element(element)) = (quick_method, wanted)
                && let Some(word) = self.two_phase_word(group, element, time, request, control)?
            {
                return Ok(Some((word, Method::TwoPhase)));
            }
            let factorizer =
                self.factorizer(group, Effort::suiting(request.time, request.batch))?;
            let allowance = Allowance { time, ..self.allowance(request, control) };
            let found = wanted.find(&factorizer, request.method, allowance, control)?;
            Ok(found.map(|(found, method)| (found.word, method)))
        };
        let tables: usize = request.goals.iter().map(|goal| goal.variants.len()).sum();
        let memory = Size(request.memory.unwrap_or(SEARCH_MEMORY).0 / tables.max(1) as u64);
        let resources = Resources {
            threads: if request.batch { 1 } else { self.threads },
            memory,
            cache: self.cache.clone(),
        };
        work(&Finder { request, kept: &self.solvers.algs, resources, factor: &factor })
    }

    /// What a word may take from now on. Tables come out of that time, unless a batch shares them.
    fn allowance(&self, request: &Request, control: &Control) -> Allowance {
        let own = Allowance::new(request.time);
        match request.batch {
            true => own,
            false => Allowance { began: Some(control.now()), threads: self.threads, ..own },
        }
    }

    /// `element` by the two-phase search, if it is a cube and the faces are generators of `group`.
    fn two_phase_word(
        &self,
        group: &Group,
        element: &Perm,
        time: Option<Duration>,
        request: &Request,
        control: &Control,
    ) -> Result<Option<Word>> {
        let place = |face: &Perm| group.generators().iter().position(|generator| generator == face);
        let state = State::from_perm(Puzzle::rubik(), element.inverse())
            .ok()
            .filter(|cube| cube.perm == cube.held);
        let Some(state) = state.filter(|_| {
            Puzzle::rubik().group().generators().iter().all(|face| place(face).is_some())
        }) else {
            return Ok(None);
        };
        let metric =
            Some(request.metric).filter(|&metric| two_phase::counts(metric)).unwrap_or_default();
        let answer = self.solve(
            &Request { metric, time, batch: request.batch, ..Request::new(state) },
            control,
        )?;
        let letter =
            |one: Move| Some(Letter { generator: place(one.once())?, exponent: one.amount() });
        Ok(answer.best().alg.moves().map(letter).collect())
    }

    fn by_reduction(&self, reduction: Reduction<'_>, control: &Control) -> Result<Answer> {
        let shortest = |request: &Request| {
            let mut first = None;
            let listing = self.algs(request, control, |solution| {
                first = Some(solution);
                ControlFlow::Break(())
            })?;
            Ok((first, listing))
        };
        let means = Means {
            reducers: &self.solvers.reducers,
            cache: self.cache.as_ref(),
            threads: self.threads,
            shortest: &shortest,
            otherwise: &|request| self.solve(request, control),
        };
        reduction.solve(&means, control)
    }

    /// The 3x3x3, by the `turns` in this mask.
    fn by_search(
        &self,
        state: &State,
        turns: u32,
        request: &Request,
        control: &Control,
    ) -> Result<Answer> {
        let (cube, settings) = (state.cube()?, self.settings(turns, request));
        let Settings { method, metric, memory, .. } = settings;
        let make = || CubeSearch::new(&settings, control);
        let search = match method {
            Method::TwoPhase | Method::Optimal => {
                let key =
                    (method, metric, memory, settings.is_long() && method == Method::TwoPhase);
                self.solvers.searches.obtain(|known| *known == key, || Ok((key, make()?)))?
            }
            _ => Arc::new(make()?),
        };
        let is_slow = request.batch && memory.is_none() && search.lacks_large_tables();
        if is_slow
            && self.cache.is_some()
            && self.solvers.slow_cubes.fetch_add(1, Relaxed) == BIG_BATCH
        {
            let command = two_phase::build_command(metric);
            let note =
                format!("a batch runs several times faster after `{command}`, which takes seconds");
            control.report(Progress::Note(&note));
        }
        let known = undoing(state, &cube, turns, control)?;
        search.solve(&cube, known, &settings, control)
    }

    fn settings(&self, turns: u32, request: &Request) -> Settings {
        let Request { model, metric, max_length, time, memory, batch, .. } = *request;
        let method = request.method.unwrap_or_default();
        // That takes a millisecond, and on one thread it always gives the same answer.
        let is_quick = method == Method::TwoPhase && time.is_none() && max_length.is_none();
        Settings {
            method,
            model,
            metric,
            turns,
            max_length,
            time,
            count: request.count.max(1),
            threads: if batch || is_quick { 1 } else { self.threads },
            build_threads: self.threads,
            memory,
            cache: self.cache.clone(),
            many: batch,
        }
    }

    fn by_word(&self, state: &State, request: &Request, control: &Control) -> Result<Answer> {
        let Request { ref moves, metric, time, max_length, .. } = *request;
        if let Some(method) = request.method.filter(|method| !method.is_by_words()) {
            let name = method.name();
            let message =
                format!("the method {name} needs all the face turns of a 3x3x3 or a 2x2x2");
            return Err(Error::syntax(message).help(
                "two-phase also takes five faces; optimal and minkwitz, any moves and any puzzle",
            ));
        }
        if request.count > 1 {
            let name = request.quick_method().name();
            return Err(
                Error::syntax(format!("{name} gives one solution")).help("leave out --method")
            );
        }
        let allowance = self.allowance(request, control);
        let (puzzle, effort) = (&state.puzzle, Effort::suiting(time, request.batch));
        let search = self.solvers.words.obtain(
            |known| known.0.is(puzzle) && (&known.1, known.2, known.3) == (moves, metric, effort),
            || {
                let search = WordSearch::new(puzzle, moves.as_deref(), metric, effort)?;
                let key = (puzzle.clone(), moves.clone(), metric, effort);
                Ok((key, search.with_cache(self.cache.clone())))
            },
        )?;
        let mut answer = search.solve(state, request.method, allowance, control)?;
        answer.stopped = max_length.filter(|&most| answer.best().length > most).map(|most| {
            Error::limit(format!("no word within the limit of {most} moves was found"))
        });
        Ok(answer)
    }

    /// A factorizer for `group` that has this engine's cache. The last few are kept.
    pub fn factorizer(&self, group: &Group, effort: Effort) -> Result<Factorizer> {
        let fits = |known: &(Group, Effort)| {
            (known.1, known.0.names()) == (effort, group.names())
                && known.0.generators() == group.generators()
        };
        let make = || {
            let plain = Factorizer::new(group, effort);
            let cached = self.cache.iter().cloned().fold(plain, Factorizer::with_cache);
            Ok(((group.clone(), effort), cached))
        };
        Ok(Factorizer::clone(&*self.solvers.factorizers.obtain(fits, make)?))
    }

    /// Puts the large tables of two-phase or of the optimal search in the cache, unless they are
    /// there and intact. Of the optimal ones it takes the largest that fits in `memory`.
    pub fn build_tables(
        &self,
        method: Method,
        metric: Metric,
        memory: Option<Size>,
        control: &Control,
    ) -> Result<Entry> {
        let cache = self.cache.as_ref().ok_or_else(|| Error::syntax("this engine has no cache"))?;
        let build_threads = self.threads;
        let settings = Settings { method, metric, memory, build_threads, ..Settings::default() };
        let entry = build_tables(cache, &settings, control)?;
        self.solvers.searches.forget(|key, _| (key.0, key.1) == (method, metric));
        Ok(entry)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cache, threads, .. } = self;
        f.debug_struct("Engine").field("cache", cache).field("threads", threads).finish()
    }
}
