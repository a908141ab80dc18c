//! A JSON tree that borrows its text from the payload and its nodes from an arena.
//!
//! The host builds a new instance for every request, so each page of memory touched is paid for every time. This tree
//! copies no strings, frees nothing, and leaves out the parts of an object that no rule reads.

mod decode;
mod edit;
mod fault;
mod path;
#[cfg(feature = "wapc")]
mod repeats;

use std::collections::BTreeMap;

pub use decode::{Decoder, Keep};
pub use edit::Edit;
pub use fault::Fault;
pub use path::{Path, Step};

/// A JSON value. Maps keep the order in which they were written.
#[derive(Clone, Copy, Debug)]
pub enum Json<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
    List(&'a [Json<'a>]),
    Map(&'a [Member<'a>]),
}

pub type Member<'a> = (&'a str, Json<'a>);

/// A value in its place in a tree.
pub type Node<'a> = &'a Json<'a>;

/// The result of reading a field.
pub type Read<'a, T> = Result<T, Fault<'a>>;

/// Lenient accessors: a value of another type reads as absent.
impl<'a> Json<'a> {
    /// The member `key`. As in Kubernetes, a missing member and a null one are the same.
    pub fn get(&self, key: &str) -> Node<'a> {
        self.member(key.as_bytes())
    }

    fn member(&self, key: &[u8]) -> Node<'a> {
        let member = self.members().iter().rfind(|(name, _)| is_same(name.as_bytes(), key));
        member.map_or(&Json::Null, |(_, value)| value)
    }

    /// The value at a dotted path.
    pub fn peek(&'a self, path: &str) -> Node<'a> {
        steps(path).fold(self, |node, key| node.member(key))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    pub fn as_str(&self) -> Option<&'a str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The text, or `""`, which is what Kubernetes stores for an unset string.
    pub fn or_empty(&self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Json::Int(number) => Some(number as f64),
            Json::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Json::Bool(true))
    }

    pub fn items(&self) -> &'a [Json<'a>] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }

    pub fn members(&self) -> &'a [Member<'a>] {
        match self {
            Json::Map(members) => members,
            _ => &[],
        }
    }

    /// Whether this is a list that holds `text`.
    pub fn lists(&self, text: &str) -> bool {
        self.items().iter().any(|item| item.as_str() == Some(text))
    }
}

/// Strict accessors: a value of another type is a [`Fault`]. Null still reads as absent.
impl<'a> Json<'a> {
    /// The value at a dotted path, on which everything before the last step must be a map.
    pub fn at(&'a self, path: &str) -> Read<'a, Node<'a>> {
        steps(path).try_fold(self, |node, key| node.map().map(|_| node.member(key)))
    }

    pub fn map(&'a self) -> Read<'a, &'a [Member<'a>]> {
        match self {
            Json::Null | Json::Map(_) => Ok(self.members()),
            _ => Err(Fault::expected(self, "a map")),
        }
    }

    pub fn list(&'a self) -> Read<'a, &'a [Json<'a>]> {
        match self {
            Json::Null | Json::List(_) => Ok(self.items()),
            _ => Err(Fault::expected(self, "a list")),
        }
    }

    pub fn text(&'a self) -> Read<'a, Option<&'a str>> {
        match self {
            Json::Null | Json::Text(_) => Ok(self.as_str()),
            _ => Err(Fault::expected(self, "a string")),
        }
    }

    pub fn boolean(&'a self) -> Read<'a, Option<bool>> {
        match *self {
            Json::Null => Ok(None),
            Json::Bool(value) => Ok(Some(value)),
            _ => Err(Fault::expected(self, "true or false")),
        }
    }

    /// A replica count. It fits an `i32`, as in Kubernetes, so sums and products of counts cannot overflow.
    pub fn count(&'a self) -> Read<'a, Option<i64>> {
        let in_range = |number: &f64| (0.0..=f64::from(i32::MAX)).contains(number) && number.fract() == 0.0;
        match self.as_number().filter(in_range) {
            Some(number) => Ok(Some(number as i64)),
            None if self.is_null() => Ok(None),
            None => Err(Fault::expected(self, "a whole number from 0 to 2147483647")),
        }
    }

    /// A map whose values are all strings: labels or annotations.
    pub fn string_map(&'a self) -> Read<'a, Node<'a>> {
        self.map()?.iter().try_for_each(|(_, value)| value.text().map(drop))?;
        Ok(self)
    }
}

/// A `char` pattern would set up a search that costs more than these short paths take to walk.
fn steps(path: &str) -> impl Iterator<Item = &[u8]> {
    path.as_bytes().split(|byte| *byte == b'.')
}

/// `==`, which in WebAssembly is a call that goes a byte at a time.
#[inline(always)]
fn is_same(left: &[u8], right: &[u8]) -> bool {
    fn by_words<const WIDTH: usize>(left: &[u8], right: &[u8]) -> bool {
        left.last_chunk::<WIDTH>() == right.last_chunk()
            && left.as_chunks::<WIDTH>().0.iter().zip(right.as_chunks().0).all(|(left, right)| left == right)
    }
    left.len() == right.len()
        && match left.len() {
            0..4 => left == right,
            4..8 => by_words::<4>(left, right),
            _ => by_words::<8>(left, right),
        }
}

/// The members of two maps side by side, in key order, with null where one lacks the key.
pub(crate) fn side_by_side<'a>(left: &Json<'a>, right: &Json<'a>) -> BTreeMap<&'a str, [Node<'a>; 2]> {
    let mut pairs = BTreeMap::new();
    for (side, map) in [left, right].into_iter().enumerate() {
        for (key, value) in map.members() {
            pairs.entry(*key).or_insert([&Json::Null; 2])[side] = value;
        }
    }
    pairs
}

/// Equality ignores the order of keys, and members that are null.
impl PartialEq for Json<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Json::Null, Json::Null) => true,
            (Json::Bool(left), Json::Bool(right)) => left == right,
            (Json::Int(left), Json::Int(right)) => left == right,
            (Json::Int(_) | Json::Float(_), _) => self.as_number() == other.as_number(),
            (Json::Text(left), Json::Text(right)) => is_same(left.as_bytes(), right.as_bytes()),
            (Json::List(left), Json::List(right)) => std::ptr::eq(*left, *right) || left == right,
            (Json::Map(left), Json::Map(right)) if std::ptr::eq(*left, *right) => true,
            (Json::Map(left), Json::Map(right)) => {
                let mut pairs = left.iter().zip(*right);
                if left.len() == right.len()
                    && pairs.clone().all(|(left, right)| is_same(left.0.as_bytes(), right.0.as_bytes()))
                {
                    pairs.all(|(left, right)| left.1 == right.1)
                } else {
                    side_by_side(self, other).values().all(|[left, right]| left == right)
                }
            }
            _ => false,
        }
    }
}

impl serde::Serialize for Json<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(value) => serializer.serialize_bool(value),
            Json::Int(number) => serializer.serialize_i64(number),
            Json::Float(number) => serializer.serialize_f64(number),
            Json::Text(text) => serializer.serialize_str(text),
            Json::List(items) => serializer.collect_seq(items),
            Json::Map(members) => serializer.collect_map(members.iter().map(|(key, value)| (key, value))),
        }
    }
}
