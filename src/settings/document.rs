//! The settings document as a whole.

use std::fmt;

use bumpalo::Bump;

use super::action::Choice;
use super::bounds::BoundsEntry;
use super::document_shape::SETTINGS;
use super::entries;
use super::overrides::Override;
use super::shape::{RuleNames, Shape};
use crate::catalog::Catalog;
use crate::json::{Node, Path, Read};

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

/// Which lists the module asks the host for across all namespaces. The command has no such choice.
#[cfg(feature = "wapc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookupScope {
    /// Those of the kinds that a grant adds.
    Mixed,
    Namespace,
    Cluster,
}

/// Settings that have passed validation.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    rules: Node<'a>,
    pub(crate) overrides: &'a [Override<'a>],
    pub(crate) bounds: &'a [BoundsEntry<'a>],
    pub catalog: Catalog<'a>,
    pub(crate) is_strict: bool,
    pub preflight: Preflight,
    #[cfg(feature = "wapc")]
    pub(crate) lookup_scope: LookupScope,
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
    pub(crate) fn parse(root: Node<'a>, rules: &RuleNames, arena: &'a Bump) -> Read<'a, Self> {
        Shape::Map(&[SETTINGS]).check(root, rules)?;
        let entries = |key| root.get(key).items();
        let catalog = entries::read(root, arena)?;
        let bounds =
            entries("bounds").iter().enumerate().map(|(index, entry)| BoundsEntry::read(entry, index, &catalog, arena));
        let overrides = entries("overrides").iter().map(|entry| Override::read(entry, &catalog));
        Ok(Self {
            rules: root.get("rules"),
            overrides: arena.alloc_slice_try_fill_iter(overrides)?,
            bounds: arena.alloc_slice_try_fill_iter(bounds)?,
            catalog,
            is_strict: root.get("profile").as_str() == Some("strict"),
            preflight: match root.get("preflight").as_str() {
                Some("required") => Preflight::Required,
                Some("skip") => Preflight::Skip,
                _ => Preflight::Auto,
            },
            #[cfg(feature = "wapc")]
            lookup_scope: match root.get("lookupScope").as_str() {
                Some("namespace") => LookupScope::Namespace,
                Some("cluster") => LookupScope::Cluster,
                _ => LookupScope::Mixed,
            },
            allows_existing_violations: root.get("existingViolations").as_str() != Some("deny"),
            singleton_strategy: match root.get("singletonStrategy").as_str() {
                Some("NoSurge") => SingletonStrategy::NoSurge,
                _ => SingletonStrategy::Recreate,
            },
            repeats_denials_as_warnings: root.get("repeatDenialsAsWarnings").is_true(),
        })
    }

    /// What the top-level `rules` say of a rule.
    pub(crate) fn choice(&self, id: &str) -> Option<Choice> {
        Choice::read(self.rules.get(id))
    }
}
