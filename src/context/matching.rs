//! Which `bounds` entries and overrides apply. Missing context can leave that open, so answers come as readings.

use super::Context;
use crate::catalog::resources::NAMESPACES;
use crate::json::Node;
use crate::model::Subject;
use crate::model::counted::Counted;
use crate::model::meta::{self, Reference};
use crate::model::selector::Selector;
use crate::rules::Rule;
use crate::settings::{Action, Bounds, Matcher, any_glob_matches};

/// Every namespace carries its name in this label, so it needs no look-up.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Use only what is at hand, and leave the rest open.
    Glance,
    LookUp,
}

/// Ordered so that `min` is "and".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    fn of(holds: Option<bool>) -> Self {
        holds.map_or(Truth::Maybe, |holds| if holds { Truth::Yes } else { Truth::No })
    }

    fn and(self, rest: impl FnOnce() -> Self) -> Self {
        if self == Truth::No { self } else { self.min(rest()) }
    }
}

/// A set of actions.
#[derive(Clone, Copy, Default)]
pub struct Actions([bool; Action::ALL.len()]);

impl Actions {
    pub fn contains(self, action: Action) -> bool {
        self.0[action as usize]
    }

    pub fn is_only(self, action: Action) -> bool {
        self.0 == Action::ALL.map(|other| other == action)
    }

    pub fn iter(self) -> impl Iterator<Item = Action> + Clone {
        Action::ALL.into_iter().filter(move |action| self.contains(*action))
    }
}

impl<'a> Context<'_, 'a> {
    /// Each way that the entries could combine for `counted`. `keys` picks those that the rule reads, so that an entry
    /// about something else costs no look-up.
    pub fn bounds(&self, counted: &Counted<'a>, keys: fn(Bounds<'a>) -> Bounds<'a>, effort: Effort) -> Vec<Bounds<'a>> {
        let mut readings = vec![Bounds::default()];
        for entry in self.settings.bounds {
            let given = keys(entry.bounds);
            if readings.iter().all(|reading| reading.or(given) == *reading) {
                continue;
            }
            let reaches_kind = counted.is_workload() || !entry.matcher.kinds.is_empty();
            let truth = Truth::of(Some(reaches_kind)).and(|| self.matches(&entry.matcher, Some(counted), effort));
            if truth != Truth::No {
                let applied: Vec<_> = readings.iter().map(|reading| reading.or(given)).collect();
                if truth == Truth::Yes {
                    readings.clear();
                }
                for reading in applied {
                    if !readings.contains(&reading) {
                        readings.push(reading);
                    }
                }
            }
        }
        let catalog = keys(counted.catalog_bounds());
        readings.iter_mut().for_each(|reading| *reading = reading.or(catalog));
        readings
    }

    /// Whether an entry that gives one of `keys` goes by an object's labels.
    pub fn bounds_go_by_labels(&self, keys: fn(Bounds<'a>) -> Bounds<'a>) -> bool {
        self.settings
            .bounds
            .iter()
            .any(|entry| entry.matcher.labels.is_some() && keys(entry.bounds) != Bounds::default())
    }

    /// Each action that the overrides could leave a rule with.
    pub fn actions(&self, rule: &Rule, effort: Effort) -> Actions {
        let usual = self.settings.action(rule);
        let mut actions = Actions::default();
        for entry in self.settings.overrides.iter().filter(|entry| entry.covers_author(self.request)) {
            let Some(action) = entry.action(rule.id, usual) else { continue };
            let counted = match self.subject {
                Subject::Counted(counted) => Some(counted),
                Subject::Autoscaler(scaler) if !entry.matcher.is_empty() => Some(self.target_outline(&scaler)),
                _ => None,
            };
            let truth = self.matches(&entry.matcher, counted.as_ref(), effort);
            actions.0[action as usize] |= truth != Truth::No;
            if truth == Truth::Yes {
                return actions;
            }
        }
        actions.0[usual as usize] = true;
        actions
    }

    /// Matches `counted`, or else the written object. An autoscaler is matched as itself only where its kind is named.
    fn matches(&self, matcher: &Matcher<'a>, counted: Option<&Counted<'a>>, effort: Effort) -> Truth {
        let request = self.request;
        let in_namespace = matcher.namespaces.is_empty()
            || (!request.namespace.is_empty() && any_glob_matches(matcher.namespaces, request.namespace));
        let is_of_kind = |group, kind| matcher.kinds.is_empty() || matcher.names_kind(group, kind);
        let object = || match (counted, self.subject) {
            (_, Subject::Autoscaler(scaler)) if matcher.names_kind(request.group, request.kind) => {
                has_name_and_labels(matcher, scaler.name, || Some(scaler.object))
            }
            (Some(counted), _) => Truth::of(Some(is_of_kind(counted.kind.group, counted.kind.name)))
                .and(|| self.matches_counted(matcher, counted, effort)),
            (None, _) => Truth::of(Some(is_of_kind(request.group, request.kind)))
                .and(|| has_name_and_labels(matcher, request.name, || Some(self.subject.object()))),
        };
        let namespace =
            || matcher.namespace_labels.map_or(Truth::Yes, |selector| self.namespace_matches(selector, effort));
        Truth::of(Some(in_namespace)).and(object).and(namespace)
    }

    /// A Flagger primary is matched as its Canary's target, whose labels it does not inherit.
    fn matches_counted(&self, matcher: &Matcher<'a>, counted: &Counted<'a>, effort: Effort) -> Truth {
        let look_up = |reference| (effort == Effort::LookUp).then(|| self.resolve(reference).found()).flatten();
        let as_itself = || {
            has_name_and_labels(matcher, counted.name, || match self.subject {
                Subject::Autoscaler(scaler) if counted.object.is_none() => look_up(scaler.target),
                _ => counted.object,
            })
        };
        let Some(name) = counted.primary_of().filter(|_| !matcher.names.is_empty() || matcher.labels.is_some()) else {
            return as_itself();
        };
        let as_target = || {
            has_name_and_labels(matcher, name, || {
                look_up(Reference { api_version: "apps/v1", kind: "Deployment", name })
            })
        };
        match (effort == Effort::LookUp).then(|| self.canary_of(name)).flatten() {
            Some(Some(_)) => as_target(),
            Some(None) => as_itself(),
            None => Some(as_itself()).filter(|own| *own == as_target()).unwrap_or(Truth::Maybe),
        }
    }

    fn namespace_matches(&self, selector: Selector<'a>, effort: Effort) -> Truth {
        let name = self.request.namespace;
        let labels = || {
            (effort == Effort::LookUp)
                .then(|| self.get_in(NAMESPACES.resource, None, name, false).found().map(meta::labels))
                .flatten()
        };
        selector.requirements().fold(Truth::of(Some(!name.is_empty())), |truth, requirement| {
            truth.and(|| match requirement.key {
                NAMESPACE_NAME => Truth::of(Some(requirement.holds_for(Some(name)))),
                key => Truth::of(labels().map(|labels| requirement.holds_for(labels.get(key).as_str()))),
            })
        })
    }
}

fn has_name_and_labels<'a>(matcher: &Matcher<'a>, name: &str, object: impl FnOnce() -> Option<Node<'a>>) -> Truth {
    let has_name = matcher.names.is_empty() || any_glob_matches(matcher.names, name);
    let has_labels = || {
        matcher
            .labels
            .map_or(Truth::Yes, |selector| Truth::of(object().map(|object| selector.selects(meta::labels(object)))))
    };
    Truth::of(Some(has_name)).and(has_labels)
}
