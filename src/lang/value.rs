//! The values of the language, and their forms for programs.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use serde::{Serialize, Serializer};

use super::element::Element;
use super::subgroup::Subgroup;
use crate::render::{Extent, Markup, grouped};
use crate::{Error, Group, Perm, Result, limits};

/// An integer, a truth value, a permutation, a word, a group, a list or a text.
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
    Boolean(bool),
    Element(Element),
    Group(Arc<Subgroup>),
    List(Arc<List>),
    Text(Arc<str>),
}

#[derive(Debug)]
pub(super) struct List {
    pub items: Vec<Value>,
    /// Whether the items are different permutations whose order means nothing, as in a coset.
    pub is_set: bool,
    depth: usize,
    weight: usize,
}

impl Value {
    /// `integer`, `boolean`, `permutation`, `word`, `group`, `list` or `text`.
    pub fn type_name(&self) -> &'static str {
        match &self.data {
            Data::Integer(_) => "integer",
            Data::Boolean(_) => "boolean",
            Data::Element(Element { word: None, .. }) => "permutation",
            Data::Element(_) => "word",
            Data::Group(_) => "group",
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

    pub(super) fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Result<Self> {
        let mut weight = 0;
        let weighed = |item: T| item.into().weighed(&mut weight);
        let items: Vec<_> = items.into_iter().map(weighed).try_collect()?;
        limits::within(items.len(), limits::LISTED, "items in a list")?;
        let depth_of = |item: &Self| if let Data::List(list) = &item.data { list.depth } else { 0 };
        let depth = 1 + items.iter().map(depth_of).max().unwrap_or(0);
        limits::within(depth, limits::NESTING, "lists within lists")?;
        Ok(Data::List(Arc::new(List { items, is_set: false, depth, weight })).into())
    }

    /// This new list, as one whose order means nothing if `is_set`.
    pub(super) fn into_set(mut self, is_set: bool) -> Self {
        if let Data::List(list) = &mut self.data {
            Arc::get_mut(list).expect("the list is new").is_set = is_set;
        }
        self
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
            Data::List(list) => list.weight,
            Data::Text(text) => text.len(),
        }
    }

    /// "an integer", "a group", ...
    pub(super) fn described(&self) -> String {
        match self.type_name() {
            "integer" => "an integer".to_owned(),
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
            Data::List(list) => write!(f, "list({})", list.items.iter().format(", ")),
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
    String => Data::Text,
}

impl From<Perm> for Value {
    fn from(perm: Perm) -> Self {
        Element::plain(perm, None).into()
    }
}
