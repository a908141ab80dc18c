//! What a rule can learn about the cluster around the object that it judges.
//!
//! Every answer is found, absent or unavailable. The object being judged stands in place of its stored copy, and each
//! question that could not be answered is recorded for the verdict.

mod autoscaling;
mod budgets;
mod inventory;
mod listing;
mod matching;

use std::cell::RefCell;

use bumpalo::Bump;

pub use inventory::Inventory;
pub use matching::{Actions, Effort};

use crate::catalog::resources::Source;
use crate::cluster::{LeaseAccess, LookupError, Resource};
use crate::json::{Node, Read};
use crate::model::Subject;
use crate::model::counted::Counted;
use crate::model::meta::{self, Reference};
use crate::model::pods::Pods;
use crate::request::Request;
use crate::settings::{Preflight, Settings};
use listing::Listing;

pub enum Lookup<T> {
    Found(T),
    Absent,
    Unavailable,
}

impl<T> Lookup<T> {
    pub fn found(self) -> Option<T> {
        match self {
            Lookup::Found(value) => Some(value),
            _ => None,
        }
    }
}

/// A question that could not be answered.
#[derive(PartialEq)]
pub struct Gap {
    pub about: String,
    /// `None` where the policy was not granted the look-up.
    pub failure: Option<String>,
}

/// What stays the same while one request is judged.
pub struct Surroundings<'r, 'a> {
    pub arena: &'a Bump,
    pub settings: &'r Settings<'a>,
    pub request: &'r Request<'a>,
    pub inventory: &'r Inventory<'a>,
    pub gaps: RefCell<Vec<Gap>>,
}

impl<'a> Surroundings<'_, 'a> {
    pub fn record(&self, about: &str, failure: Option<String>) {
        let mut gaps = self.gaps.borrow_mut();
        if !gaps.iter().any(|gap| gap.about == about) {
            gaps.push(Gap { about: about.to_owned(), failure });
        }
    }

    pub fn has_failures(&self) -> bool {
        self.gaps.borrow().iter().any(|gap| gap.failure.is_some())
    }

    fn record_error(&self, about: &str, error: LookupError) {
        match error {
            LookupError::NotGranted => self.record(about, None),
            LookupError::NotInstalled => self.record(about, Some("the cluster does not serve that kind".into())),
            LookupError::Failed(cause) => self.record(about, Some(cause)),
            LookupError::Unknown => {}
        }
    }

    fn looks_up(&self) -> bool {
        self.settings.preflight != Preflight::Skip
    }

    /// Another object that cannot be read is no fault of this request, so it counts as a failed look-up.
    pub fn readable<T>(&self, kind: &str, object: Node<'a>, read: Read<'a, T>) -> Option<T> {
        let record = |fault: crate::json::Fault<'a>| {
            let place = fault.path_in(object).unwrap_or_default();
            self.record(kind, Some(format!("\"{}\" is unreadable: {place} {}", meta::name(object), fault.problem)));
        };
        read.map_err(record).ok()
    }

    /// One object in the request's namespace. For an `optional` kind, a missing grant is not worth reporting.
    pub fn get(&self, resource: Resource<'a>, name: &'a str, optional: bool) -> Lookup<Node<'a>> {
        self.get_in(resource, Some(self.request.namespace).filter(|namespace| !namespace.is_empty()), name, optional)
    }

    fn get_in(
        &self,
        resource: Resource<'a>,
        namespace: Option<&'a str>,
        name: &'a str,
        optional: bool,
    ) -> Lookup<Node<'a>> {
        if !self.looks_up() {
            return Lookup::Unavailable;
        }
        match self.inventory.get(resource, namespace, name) {
            Ok(Some(object)) => Lookup::Found(object),
            Ok(None) | Err(LookupError::NotInstalled) => Lookup::Absent,
            Err(LookupError::NotGranted) if optional => Lookup::Unavailable,
            Err(error) => {
                self.record_error(resource.kind, error);
                Lookup::Unavailable
            }
        }
    }

    /// `None` where the list is unavailable.
    fn list(&self, source: &'static Source) -> Option<Listing<'a>> {
        match self.looks_up().then(|| self.inventory.list(source.resource, self.request.namespace))? {
            Err(LookupError::NotGranted | LookupError::NotInstalled) if source.add_on.is_some() => {
                Some(Listing::default())
            }
            answer => answer.map_err(|error| self.record_error(source.resource.kind, error)).ok(),
        }
    }

    /// `None` where the answer is unavailable.
    pub fn permits(&self, access: LeaseAccess<'a>) -> Option<bool> {
        let answer = self.looks_up().then(|| self.inventory.permits(access))?;
        answer.map_err(|error| self.record_error("SubjectAccessReview", error)).ok()
    }

    /// The object that a reference names. The host grants exact API versions, so a workload is asked for at the usual one.
    pub fn resolve(&self, reference: Reference<'a>) -> Lookup<Node<'a>> {
        let kind = self.settings.kinds().find(|kind| reference.is_of_kind(kind.group, kind.name));
        let api_version = match kind.map(|kind| (kind.group, kind.scale_versions)) {
            Some((group, [only])) => self.api_version(group, only),
            _ if reference.api_version.is_empty() => return Lookup::Unavailable,
            _ => reference.api_version,
        };
        let optional = !kind.is_some_and(|kind| kind.is_built_in());
        self.get(Resource { api_version, kind: reference.kind, fields: &["spec"] }, reference.name, optional)
    }

    pub fn api_version(&self, group: &str, version: &'a str) -> &'a str {
        if group.is_empty() { version } else { self.arena.alloc_str(&[group, version].join("/")) }
    }

    /// The pods of a workload. A Rollout may take them from a Deployment. `None` where they cannot be seen.
    pub fn pods(&self, workload: &Counted<'a>) -> Read<'a, Option<Pods<'a>>> {
        let holder = match workload.workload_ref() {
            Some(reference) => self.resolve(reference).found(),
            None => workload.object.filter(|_| workload.is_workload()),
        };
        holder.map(Pods::read).transpose()
    }
}

/// The surroundings, with one version of the written object in place: the new one, a repaired one, or the old one.
pub struct Context<'r, 'a> {
    surroundings: &'r Surroundings<'r, 'a>,
    pub subject: Subject<'a>,
}

impl<'r, 'a> Context<'r, 'a> {
    pub fn new(surroundings: &'r Surroundings<'r, 'a>, subject: Subject<'a>) -> Self {
        Self { surroundings, subject }
    }
}

impl<'r, 'a> std::ops::Deref for Context<'r, 'a> {
    type Target = Surroundings<'r, 'a>;

    fn deref(&self) -> &Self::Target {
        self.surroundings
    }
}
