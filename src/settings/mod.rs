//! The policy's settings: parsing, validation and matching.

mod bounds;
mod custom_kinds;
mod glob;
mod limits;
mod matcher;
mod overrides;
mod programs;
pub mod shape;

use std::fmt;

use bumpalo::Bump;

pub(crate) use bounds::{Bounds, BoundsEntry};
pub(crate) use glob::any_glob_matches;
pub(crate) use limits::{Breach, Limits};
pub(crate) use matcher::Matcher;
pub(crate) use overrides::Override;
pub(crate) use programs::TaughtProgram;

use crate::catalog::kinds::{KINDS, Kind, Role, Voting};
use crate::json::{Node, Path, Read};
use crate::rules::Rule;

/// What to do about a finding, from the mildest to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Ignore,
    Warn,
    Fix,
    Deny,
}

impl Action {
    pub(crate) const ALL: [Self; 4] = [Self::Ignore, Self::Warn, Self::Fix, Self::Deny];
    pub const NAMES: &[&str] = &["deny", "warn", "fix", "ignore"];

    pub fn name(self) -> &'static str {
        match self {
            Action::Ignore => "ignore",
            Action::Warn => "warn",
            Action::Fix => "fix",
            Action::Deny => "deny",
        }
    }

    fn read(node: Node) -> Option<Self> {
        let name = node.as_str()?;
        Self::ALL.into_iter().find(|action| action.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preflight {
    Auto,
    Required,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SingletonStrategy {
    Recreate,
    NoSurge,
}

/// Settings that have passed validation.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    rules: Node<'a>,
    pub(crate) overrides: &'a [Override<'a>],
    pub(crate) bounds: &'a [BoundsEntry<'a>],
    custom_kinds: &'a [Kind<'a>],
    pub(crate) programs: &'a [TaughtProgram<'a>],
    pub preflight: Preflight,
    pub(crate) allows_existing_violations: bool,
    pub(crate) singleton_strategy: SingletonStrategy,
    pub repeats_denials_as_warnings: bool,
}

/// The first fault in a settings document.
#[derive(Debug)]
pub struct InvalidSettings<'a> {
    pub path: Path<'a>,
    pub problem: String,
}

impl fmt::Display for InvalidSettings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.0.is_empty() {
            true => write!(f, "the settings {}", self.problem),
            false => write!(f, "{}: {}", self.path, self.problem),
        }
    }
}

impl<'a> Settings<'a> {
    /// Validates and reads a settings document. Null means the defaults.
    pub fn read(root: Node<'a>, arena: &'a Bump) -> Result<Self, InvalidSettings<'a>> {
        Self::parse(root, arena)
            .map_err(|fault| InvalidSettings { path: fault.path_in(root).unwrap_or_default(), problem: fault.problem })
    }

    fn parse(root: Node<'a>, arena: &'a Bump) -> Read<'a, Self> {
        shape::Shape::Map(shape::SETTINGS).check(root)?;
        let entries = |key| root.get(key).items();
        let custom_kinds = custom_kinds::read(entries("customKinds"), arena)?;
        let bounds = entries("bounds")
            .iter()
            .enumerate()
            .map(|(index, entry)| BoundsEntry::read(entry, index, custom_kinds, arena));
        let overrides = entries("overrides").iter().map(|entry| Override::read(entry, custom_kinds));
        Ok(Self {
            rules: root.get("rules"),
            overrides: arena.alloc_slice_try_fill_iter(overrides)?,
            bounds: arena.alloc_slice_try_fill_iter(bounds)?,
            custom_kinds,
            programs: arena.alloc_slice_try_fill_iter(entries("programs").iter().map(TaughtProgram::read))?,
            preflight: match root.get("preflight").as_str() {
                Some("required") => Preflight::Required,
                Some("skip") => Preflight::Skip,
                _ => Preflight::Auto,
            },
            allows_existing_violations: root.get("existingViolations").as_str() != Some("deny"),
            singleton_strategy: match root.get("singletonStrategy").as_str() {
                Some("NoSurge") => SingletonStrategy::NoSurge,
                _ => SingletonStrategy::Recreate,
            },
            repeats_denials_as_warnings: root.get("repeatDenialsAsWarnings").is_true(),
        })
    }

    /// A rule's action where no override applies.
    pub fn action(&self, rule: &Rule) -> Action {
        Action::read(self.rules.get(rule.id)).unwrap_or(rule.default)
    }

    /// Every kind that holds a count. A taught kind comes before the catalog entry that it overrides.
    pub fn kinds(&self) -> impl Iterator<Item = &'a Kind<'a>> + Clone + use<'a> {
        self.custom_kinds.iter().chain(KINDS)
    }

    /// Whether `customKinds` makes every workload of some kind a quorum group.
    pub(crate) fn has_voting_workload_kind(&self) -> bool {
        self.custom_kinds.iter().any(|kind| kind.role == Role::Workload && kind.voting == Voting::Always)
    }

    pub(crate) fn kind(&self, group: &str, name: &str) -> Option<&'a Kind<'a>> {
        self.kinds().find(|kind| kind.name == name && kind.group == group)
    }
}
