//! Tries an entry's conditions on an object, or on the process in one of its containers.

use super::hosts::ordinals_in;
use super::process::{Process, Value, is_probed_by};
use crate::catalog::{Cases, Condition, Field, Guard, Name, Names, Test, Whence};
use crate::json::{Json, Node};
use crate::k8s::image;

const OFF: [&str; 5] = ["false", "off", "no", "0", "disabled"];

#[derive(Clone, Copy)]
pub struct Evidence<'p, 'a> {
    /// The object, and the part of it at which paths start. `None` where it has not been seen.
    nodes: Option<[Node<'a>; 2]>,
    container: Option<InContainer<'p, 'a>>,
}

#[derive(Clone, Copy)]
struct InContainer<'p, 'a> {
    process: &'p Process<'p, 'a>,
    workload: &'a str,
    has_fixed_names: bool,
}

/// A count that a field or a setting gives.
pub enum Number {
    /// With the name under which it is written.
    Known(String, i64),
    Absent,
    Unknown,
}

impl<'p, 'a> Evidence<'p, 'a> {
    pub fn of(object: Option<Node<'a>>, item: Node<'a>) -> Self {
        Self { nodes: object.map(|object| [object, item]), container: None }
    }

    pub(super) fn of_process(
        object: Node<'a>,
        workload: &'a str,
        has_fixed_names: bool,
        process: &'p Process<'p, 'a>,
    ) -> Self {
        Self {
            nodes: Some([object, process.container]),
            container: Some(InContainer { process, workload, has_fixed_names }),
        }
    }

    /// With the paths that start at the object starting at another version of it.
    pub fn within(self, object: Option<Node<'a>>) -> Self {
        let replace = |[own, item]: [Node<'a>; 2]| {
            [object.unwrap_or(own), if std::ptr::eq(own, item) { object.unwrap_or(own) } else { item }]
        };
        Self { nodes: self.nodes.map(replace), ..self }
    }

    pub fn surely(&self, condition: &Condition<'a>) -> bool {
        self.shows(condition) == Some(true)
    }

    pub(crate) fn admits(&self, guard: &Guard<'a>) -> bool {
        self.surely(&guard.when) && !self.surely(&guard.unless)
    }

    /// `None` where no case applies, or it is unknown which does.
    pub(crate) fn choose<T: Copy>(&self, cases: Cases<'a, T>) -> Option<T> {
        cases.iter().find_map(|(when, value)| match self.shows(when) {
            Some(false) => None,
            shown => Some(shown.map(|_| *value)),
        })?
    }

    /// `None` where it is unknown.
    pub fn shows(&self, condition: &Condition<'a>) -> Option<bool> {
        match *condition {
            Condition::Constant(holds) => Some(holds),
            Condition::Value(&(whence, test, when_absent)) => self.passes(whence, test, when_absent),
            Condition::Not(condition) => self.shows(condition).map(|shown| !shown),
            Condition::All(conditions) => self.first_to_be(false, conditions),
            Condition::Any(conditions) => self.first_to_be(true, conditions),
            _ => self.container?.shows(condition),
        }
    }

    /// `decisive` if any condition is. It stops there, since a later one may cost a look-up.
    fn first_to_be(&self, decisive: bool, conditions: &[Condition<'a>]) -> Option<bool> {
        let mut outcome = Some(!decisive);
        for condition in conditions {
            match self.shows(condition) {
                Some(shown) if shown == decisive => return Some(decisive),
                shown => outcome = outcome.and(shown),
            }
        }
        outcome
    }

    pub fn field(&self, field: &Field<'a>) -> Option<Node<'a>> {
        self.nodes.map(|[object, item]| field.in_(if field.is_rooted { object } else { item }))
    }

    fn passes(&self, whence: Whence<'a>, test: Test<'a>, when_absent: bool) -> Option<bool> {
        let scalars: Vec<String>;
        let texts = match (whence, test) {
            (_, Test::AtLeast(least)) => {
                return match self.number(whence) {
                    Number::Known(_, number) => Some(number >= least),
                    Number::Absent => Some(when_absent),
                    Number::Unknown => None,
                };
            }
            (Whence::Setting(names), _) => match self.container?.process.value(names) {
                Value::Known(_, texts) => texts,
                Value::Absent => return Some(when_absent),
                Value::Unknown => return None,
            },
            (Whence::Field(field), _) => match (self.field(&field)?, test) {
                (Json::Null, _) => return Some(when_absent),
                (Json::List([]), Test::IsSet) => return Some(false),
                (Json::Text("") | Json::List([]), Test::IsOn(on)) => return Some(!on),
                (node, _) => {
                    let in_items = node.items().iter().flat_map(|item| item.members().iter().map(|(_, value)| value));
                    let parts = node.items().iter().chain(in_items.filter(|_| matches!(test, Test::Contains(_))));
                    scalars = [node].into_iter().chain(parts).filter_map(scalar).collect();
                    scalars.iter().map(String::as_str).collect()
                }
            },
        };
        let is_to_be_filled_in = texts.iter().any(|text| text.contains('$') || text.contains("{{"));
        match test {
            Test::IsOn(_) | Test::Holds(_) if is_to_be_filled_in => None,
            Test::IsOn(on) => Some(lists_any(&texts, &OFF) != on),
            Test::Holds(wanted) => Some(lists_any(&texts, wanted)),
            Test::Contains(parts) => Some(texts.iter().any(|text| parts.iter().any(|part| text.contains(part)))),
            Test::NamesOwnPods(does) => {
                let workload = self.container?.workload;
                Some(texts.iter().any(|text| ordinals_in(text, workload).is_some()) == does)
            }
            Test::IsSet | Test::AtLeast(_) => Some(true),
        }
    }

    /// A list counts by its length. Of several words it is the last before any bracket, as in
    /// `monitor NAME HOST PORT 2` and `'ANY 2 (a, b, c)'`.
    pub fn number(&self, whence: Whence<'a>) -> Number {
        let parse = |text: &str| {
            let last = text.split('(').next()?.split_whitespace().next_back()?;
            Some(i64::from(last.strip_prefix('\'').unwrap_or(last).parse::<u16>().ok()?))
        };
        let (name, number) = match whence {
            Whence::Setting(names) => match self.setting(names) {
                Value::Known(name, texts) => {
                    (name.to_string(), texts.first().filter(|_| texts.len() == 1).and_then(|text| parse(text)))
                }
                Value::Absent => return Number::Absent,
                Value::Unknown => return Number::Unknown,
            },
            Whence::Field(field) => match self.field(&field) {
                Some(Json::Null) => return Number::Absent,
                Some(Json::List(items)) => (field.to_string(), Some(items.len() as i64)),
                Some(node) => (field.to_string(), node.count().ok().flatten().or_else(|| parse(node.as_str()?))),
                None => return Number::Unknown,
            },
        };
        number.map_or(Number::Unknown, |number| Number::Known(name, number))
    }

    /// A variable that a script may change before the program starts is unknown.
    pub fn setting(&self, names: Names<'a>) -> Value<'a> {
        let Some(InContainer { process, .. }) = self.container else { return Value::Unknown };
        match process.value(names) {
            Value::Known(Name::Env(variable), _) if process.is_reassigned(variable) => Value::Unknown,
            value => value,
        }
    }
}

impl Number {
    pub fn known(self) -> Option<i64> {
        if let Self::Known(_, number) = self { Some(number) } else { None }
    }
}

impl InContainer<'_, '_> {
    fn shows(&self, condition: &Condition) -> Option<bool> {
        let (container, line) = (self.process.container, &self.process.line);
        let image = container.get("image").or_empty();
        Some(match *condition {
            Condition::Stateful(wanted) => self.has_fixed_names == wanted,
            Condition::Plain(wanted) => self.process.is_plain() == wanted,
            Condition::Image(names) => names.iter().any(|name| image::is_copy_of(image::repository(image), name)),
            Condition::Before(version) => !image::is_at_least(image, version)?,
            Condition::Port(port) => container
                .get("ports")
                .items()
                .iter()
                .any(|open| open.get("containerPort").as_number() == Some(port as f64)),
            Condition::Word(words) => words.iter().any(|word| line.has_word(word)),
            Condition::Mentions(words) => words.iter().any(|word| line.mentions(word)),
            Condition::Anywhere(parts) => {
                let settings =
                    line.settings.iter().flat_map(|setting| [setting.name, setting.value.unwrap_or_default()]);
                let mut texts = line.words().chain(settings).map(str::to_ascii_lowercase);
                texts.any(|text| parts.iter().any(|part| text.contains(&part.to_ascii_lowercase())))
            }
            Condition::Probe(probe) => is_probed_by(container, probe),
            _ => return None,
        })
    }
}

fn scalar(node: Node) -> Option<String> {
    match node {
        Json::Text(text) => Some((*text).to_owned()),
        Json::Bool(value) => Some(value.to_string()),
        Json::Int(number) => Some(number.to_string()),
        _ => None,
    }
}

fn lists_any(texts: &[&str], wanted: &[&str]) -> bool {
    let mut words = texts.iter().flat_map(|text| text.split([',', ' ', '[', ']', '"', '\'']));
    words.any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}
