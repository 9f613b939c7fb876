//! Where a solution may stop.

use super::pattern::Pattern;
use crate::{Group, Perm};

/// A set of states at which a solution may stop: the solved one, those that show a pattern, or
/// those of a subgroup. [`GoalReader`](crate::GoalReader) makes one of a text, such as a step's
/// name.
///
/// ```
/// use cubesift::{Control, Engine, Goal, Puzzle, Request, puzzle::catalogue};
/// let domino = catalogue::find("domino")?.unwrap();
/// let mut request = Request::new("R2 U F".parse()?);
/// request.goals = vec![Goal::subgroup(domino.group().clone())];
/// assert_eq!(Engine::new().solve(&request, &Control::new())?.best().length, 1);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Goal {
    /// Any of these will do.
    pub(crate) variants: Vec<Variant>,
    /// The goal whose states are this one's cases.
    pub(crate) after: Option<Box<Variant>>,
}

/// One way to reach a goal, such as on one axis.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// Empty unless it has a name.
    pub title: String,
    pub mark: Mark,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Solved,
    Pattern(Pattern),
    Subgroup(Group),
}

impl Goal {
    /// The solved puzzle, however it is held.
    pub fn solved() -> Self {
        Self::new("", Mark::Solved)
    }

    /// The states that show `pattern`, in the colours of [`Puzzle::solved`](crate::Puzzle::solved).
    /// A place with [`Pattern::ANY`] may show anything. A pattern with other colours than the
    /// solved puzzle has is taken as that puzzle painted afresh.
    pub fn pattern(pattern: Pattern) -> Self {
        Self::new("", Mark::Pattern(pattern))
    }

    /// The states that the elements of `subgroup` make of the solved puzzle.
    pub fn subgroup(subgroup: Group) -> Self {
        Self::new("", Mark::Subgroup(subgroup))
    }

    pub(crate) fn new(title: &str, mark: Mark) -> Self {
        Self { variants: vec![Variant { title: title.to_owned(), mark }], after: None }
    }
}

impl Mark {
    /// The same goal, moved to where `rotation` takes it on a puzzle that is `solved` thus.
    pub fn rotated(&self, rotation: &Perm, solved: &Pattern) -> Self {
        match self {
            Self::Solved => Self::Solved,
            Self::Subgroup(group) => {
                Self::Subgroup(Group::new(group.generators().iter().map(|g| g.conjugate(rotation))))
            }
            Self::Pattern(pattern) => {
                let renamed =
                    |&colour: &u32| match solved.colours().iter().position(|&c| c == colour) {
                        Some(place) => solved.colours()[rotation.image(place)],
                        None => colour,
                    };
                let renamed: Pattern = pattern.colours().iter().map(renamed).collect();
                Self::Pattern(renamed.after(rotation).unwrap_or(renamed))
            }
        }
    }
}

impl PartialEq for Mark {
    /// Subgroups count as equal if they have the same generators or their inverses, in any order.
    fn eq(&self, other: &Self) -> bool {
        let within = |a: &Group, b: &Group| {
            let is_there =
                |g: &Perm| b.generators().contains(g) || b.generators().contains(&g.inverse());
            a.generators().iter().all(is_there)
        };
        match (self, other) {
            (Self::Solved, Self::Solved) => true,
            (Self::Pattern(a), Self::Pattern(b)) => a == b,
            (Self::Subgroup(a), Self::Subgroup(b)) => within(a, b) && within(b, a),
            _ => false,
        }
    }
}
