//! The values of the language, and their forms for programs.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use serde::{Serialize, Serializer};

use super::closure::Function;
use super::coset::Coset;
use super::element::Element;
use super::key::Key;
use super::map::Map;
use super::subgroup::Subgroup;
use crate::group::Cyclotomic;
use crate::render::{Extent, Markup, grouped};
use crate::{Control, Error, Group, Perm, Result, limits};

/// A number, a truth value, a text, a permutation, a group, a collection or a function.
///
/// It prints as the language would read it, at any length. [`to_text`](Self::to_text) is the form
/// for people.
#[derive(Clone, Debug)]
pub struct Value {
    pub(super) data: Data,
    /// How the function that made it wants it shown, such as a chart for a list of counts.
    pub(super) view: Option<View>,
}

#[derive(Clone)]
pub(super) struct View(Arc<dyn Fn(Extent) -> Markup + Send + Sync>);

impl View {
    pub fn markup(&self, extent: Extent) -> Markup {
        self.0(extent)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("View")
    }
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Integer(BigInt),
    /// Never an integer.
    Number(Arc<Cyclotomic>),
    Boolean(bool),
    Element(Element),
    Group(Arc<Subgroup>),
    Coset(Arc<Coset>),
    Map(Arc<Map>),
    Function(Function),
    List(Arc<List>),
    Text(Arc<str>),
}

#[derive(Debug)]
pub(super) struct List {
    pub items: Vec<Value>,
    pub shape: Shape,
    /// Those of a set's items, which are sorted by them.
    pub keys: Vec<Key>,
    depth: usize,
    weight: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    List,
    Tuple,
    Set,
    /// A list of different permutations that is compared as a set, as `elements` gives it.
    Elements,
}

impl List {
    pub fn is_set(&self) -> bool {
        matches!(self.shape, Shape::Set | Shape::Elements)
    }

    /// The items with commas between them. A word without moves is written as the identity.
    fn listed(&self) -> impl fmt::Display {
        self.items.iter().format_with(", ", |item, write| match item.as_perm() {
            Some(perm) if perm.is_identity() && item.to_string().is_empty() => write(&"()"),
            _ => write(item),
        })
    }

    /// What `image` gives for each item, within the limit for a list.
    pub fn mapped(&self, mut image: impl FnMut(&Value) -> Result<Value>) -> Result<Vec<Value>> {
        let mut weight = 0;
        self.items.iter().map(|item| image(item)?.weighed(&mut weight)).collect()
    }
}

impl Value {
    /// `integer`, `fraction`, `cyclotomic`, `boolean`, `text`, `permutation`, `word`, `group`, `coset`,
    /// `map`, `function`, `list`, `tuple` or `set`.
    pub fn type_name(&self) -> &'static str {
        match &self.data {
            Data::Integer(_) => "integer",
            Data::Boolean(_) => "boolean",
            Data::Element(Element { word: None, .. }) => "permutation",
            Data::Element(_) => "word",
            Data::Group(_) => "group",
            Data::Number(number) if number.conductor() == 1 => "fraction",
            Data::Number(_) => "cyclotomic",
            Data::Coset(_) => "coset",
            Data::Map(_) => "map",
            Data::Function(_) => "function",
            Data::List(list) if list.shape == Shape::Tuple => "tuple",
            Data::List(list) if list.shape == Shape::Set => "set",
            Data::List(_) => "list",
            Data::Text(_) => "text",
        }
    }

    /// The permutation, if this is one or a word.
    pub fn as_perm(&self) -> Option<&Perm> {
        match &self.data {
            Data::Element(element) => Some(&element.perm),
            _ => None,
        }
    }

    /// The group, if this is one.
    pub fn as_group(&self) -> Option<&Group> {
        match &self.data {
            Data::Group(subgroup) => Some(&subgroup.group),
            _ => None,
        }
    }

    pub(super) fn truth(&self) -> Result<bool> {
        match self.data {
            Data::Boolean(truth) => Ok(truth),
            _ => Err(Error::syntax(format!(
                "a condition is true or false, not {}",
                self.described()
            ))
            .help("compare with `==`, `<` or `in`")),
        }
    }

    pub(super) fn is_callable(&self) -> bool {
        matches!(self.data, Data::Function(_) | Data::Map(_))
    }

    pub(super) fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Result<Self> {
        Self::collection(Shape::List, items, Vec::new())
    }

    pub(super) fn set(items: Vec<Self>, control: &Control) -> Result<Self> {
        let keyed: Vec<_> = items.into_iter().map(|item| item.keyed(control)).try_collect()?;
        let sorted = keyed.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).dedup();
        let (keys, items): (Vec<_>, Vec<_>) = sorted.map(|keyed| (keyed.0, keyed.1)).unzip();
        Self::collection(Shape::Set, items, keys)
    }

    pub(super) fn shaped(shape: Shape, items: Vec<Self>, control: &Control) -> Result<Self> {
        if shape == Shape::Set {
            Self::set(items, control)
        } else {
            Self::collection(shape, items, Vec::new())
        }
    }

    fn collection<T: Into<Self>>(
        shape: Shape,
        items: impl IntoIterator<Item = T>,
        keys: Vec<Key>,
    ) -> Result<Self> {
        let mut weight = 0;
        let weighed = |item: T| item.into().weighed(&mut weight);
        let items: Vec<_> = items.into_iter().map(weighed).try_collect()?;
        limits::within(items.len(), limits::LISTED, "items in a list")?;
        let depth = 1 + items.iter().map(Self::depth).max().unwrap_or(0);
        limits::within(depth, limits::NESTING, "lists within lists")?;
        Ok(Data::List(Arc::new(List { items, shape, keys, depth, weight })).into())
    }

    /// How deeply it holds other values.
    pub(super) fn depth(&self) -> usize {
        let of_group = |group: &Subgroup| group.labels.as_ref().map_or(0, Self::depth);
        match &self.data {
            Data::List(list) => list.depth,
            Data::Function(Function::Closure(closure)) => closure.depth,
            Data::Group(group) => of_group(group),
            Data::Coset(coset) => of_group(&coset.group),
            Data::Map(map) => of_group(&map.source).max(of_group(&map.image)),
            _ => 0,
        }
    }

    /// A list of points, counted from 1.
    pub(super) fn points(points: impl IntoIterator<Item = usize>) -> Result<Self> {
        Self::list(points.into_iter().map(|point| point + 1))
    }

    /// A list of lists of points.
    pub(super) fn sets(sets: Vec<Vec<usize>>) -> Result<Self> {
        Self::list(sets.into_iter().map(Self::points).collect::<Result<Vec<_>>>()?)
    }

    /// A text that is shown as `markup`.
    pub(super) fn page(markup: Markup) -> Self {
        Self::long_page(move |_| markup.clone())
    }

    /// A text that may be shown cut short.
    pub(super) fn long_page(view: impl Fn(Extent) -> Markup + Send + Sync + 'static) -> Self {
        Self::from(view(Extent::Whole).to_text(false).trim_end().to_owned()).shown_by(view)
    }

    pub(super) fn shown_as(self, markup: Markup) -> Self {
        self.shown_by(move |_| markup.clone())
    }

    pub(super) fn shown_by(self, view: impl Fn(Extent) -> Markup + Send + Sync + 'static) -> Self {
        Self { view: Some(View(Arc::new(view))), ..self }
    }

    /// This value, if it and the `total` of those beside it are within the limit.
    pub(super) fn weighed(self, total: &mut usize) -> Result<Self> {
        *total += self.weight();
        limits::within(
            *total,
            limits::TOTAL_POINTS,
            "points, moves and digits in a list or a call",
        )?;
        Ok(self)
    }

    /// Its points, letters and characters.
    fn weight(&self) -> usize {
        let of_element =
            |e: &Element| e.perm.degree() + e.word.as_ref().map_or(0, |word| word.len() as usize);
        32 + match &self.data {
            Data::Integer(integer) => integer.bits() as usize / 3,
            Data::Boolean(_) => 0,
            Data::Element(element) => of_element(element),
            Data::Group(subgroup) => subgroup.generators.iter().map(of_element).sum(),
            Data::Number(number) => number
                .coefficients()
                .map(|(_, c)| 32 + (c.numer().bits() + c.denom().bits()) as usize / 3)
                .sum(),
            Data::Coset(coset) => {
                coset.group.generators.iter().chain([&coset.element]).map(of_element).sum()
            }
            Data::Map(map) => map.image.generators.iter().map(of_element).sum(),
            Data::Function(Function::Builtin(_)) => 0,
            Data::Function(Function::Closure(closure)) => 128 * closure.scope.len(),
            Data::List(list) => list.weight,
            Data::Text(text) => text.len(),
        }
    }

    /// "an integer", "a group", ...
    pub(super) fn described(&self) -> String {
        match self.type_name() {
            "integer" => "an integer".to_owned(),
            "cyclotomic" => "an irrational number".to_owned(),
            name => format!("a {name}"),
        }
    }
}

/// The point that users call `number`.
pub(super) fn point(number: &BigInt) -> Result<usize> {
    if !number.is_positive() {
        return Err(Error::syntax("points count from 1"));
    }
    let point = number.to_usize().filter(|&number| number <= limits::DEGREE).map(|n| n - 1);
    point.ok_or_else(|| {
        Error::limit(format!("the limit for a point is {}", grouped(limits::DEGREE)))
    })
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.data {
            Data::Integer(integer) => integer.fmt(f),
            Data::Boolean(truth) => truth.fmt(f),
            Data::Element(element) => element.fmt(f),
            Data::Group(subgroup) => subgroup.fmt(f),
            Data::Number(number) => number.fmt(f),
            Data::Coset(coset) => coset.fmt(f),
            Data::Map(map) => map.fmt(f),
            Data::Function(function) => function.fmt(f),
            Data::List(list) if list.shape == Shape::Set => {
                write!(f, "{{{}}}", list.listed())
            }
            Data::List(list) => {
                write!(f, "{}({})", self.type_name(), list.listed())
            }
            Data::Text(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
        }
    }
}

/// As `--json` prints it: an object with `type` and `value`. A word also has its `cycles`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            r#type: &'static str,
            value: Bare<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cycles: Option<String>,
        }
        let cycles = match &self.data {
            Data::Element(Element { perm, word: Some(_), .. }) => Some(perm.to_string()),
            _ => None,
        };
        Object { r#type: self.type_name(), value: Bare(self), cycles }.serialize(serializer)
    }
}

/// A value without its type.
struct Bare<'a>(&'a Value);

impl Serialize for Bare<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.data {
            Data::Boolean(truth) => serializer.serialize_bool(*truth),
            Data::List(list) => serializer.collect_seq(list.items.iter().map(Bare)),
            Data::Text(text) => serializer.serialize_str(text),
            _ => serializer.collect_str(self.0),
        }
    }
}

macro_rules! conversions {
    ($($source:ty => $variant:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self { data: $variant(source.into()), view: None }
            }
        }
    )*};
}

conversions! {
    Data => std::convert::identity::<Data>,
    BigInt => Data::Integer,
    BigUint => Data::Integer,
    usize => Data::Integer,
    u64 => Data::Integer,
    bool => Data::Boolean,
    Element => Data::Element,
    Subgroup => Data::Group,
    Coset => Data::Coset,
    Map => Data::Map,
    Function => Data::Function,
    String => Data::Text,
}

impl From<Perm> for Value {
    fn from(perm: Perm) -> Self {
        Element::plain(perm, None).into()
    }
}

impl From<Group> for Value {
    fn from(group: Group) -> Self {
        Subgroup::new(group, None).into()
    }
}
