//! Who sets a workload's count: autoscalers, Canaries and Rollouts.

use super::Context;
use crate::catalog::kinds::{Kind, Voting};
use crate::catalog::resources::{CANARIES, HPAS, ROLLOUTS, SCALED_OBJECTS};
use crate::json::Node;
use crate::model::Subject;
use crate::model::autoscaler::{Autoscaler, Flavour};
use crate::model::counted::Counted;
use crate::model::meta::{self, Reference};
use crate::model::reach::Reach;

/// The autoscalers of one target.
pub struct Autoscalers<'a> {
    pub found: Vec<Autoscaler<'a>>,
    /// False if a look-up was unavailable, so that there may be more.
    pub complete: bool,
}

impl<'a> Context<'_, 'a> {
    /// KEDA's own HPA is left out, as is an autoscaler that is being deleted.
    pub fn autoscalers(&self, target: &Counted<'a>) -> Autoscalers<'a> {
        let mut autoscalers = Autoscalers { found: Vec::new(), complete: true };
        if !target.kind.can_scale() {
            return autoscalers;
        }
        let written = match self.subject {
            Subject::Autoscaler(scaler) if scaler.flavour != Flavour::Canary => Some(scaler),
            _ => None,
        };
        for (flavour, source) in [(Flavour::Hpa, &HPAS), (Flavour::Keda, &SCALED_OBJECTS)] {
            let listing = self.list(source);
            autoscalers.complete &= listing.is_some();
            for entry in listing.unwrap_or_default().pointing_at(target.name) {
                let replaced = written.is_some_and(|written| (written.flavour, written.name) == (flavour, entry.name));
                if !replaced && entry.object.peek("metadata.deletionTimestamp").is_null() {
                    let scaler = self.readable(
                        flavour.kind(),
                        entry.object,
                        Autoscaler::read(flavour, entry.name, entry.object),
                    );
                    autoscalers.complete &= scaler.is_some();
                    autoscalers.found.extend(scaler);
                }
            }
        }
        autoscalers.found.extend(written);
        autoscalers.found.retain(|scaler| target.is_named_by(&scaler.target));
        let scaled_objects: Vec<_> =
            autoscalers.found.iter().filter(|scaler| scaler.flavour == Flavour::Keda).copied().collect();
        autoscalers.found.retain(|scaler| !scaled_objects.iter().any(|scaled_object| scaler.serves(scaled_object)));
        autoscalers
    }

    pub fn reach(&self, workload: &Counted<'a>) -> Reach<'a> {
        Reach::new(workload.count, &self.autoscalers(workload).found)
    }

    /// An autoscaler's target, looked up only if its kind alone does not say whether it votes.
    pub fn target_outline(&self, scaler: &Autoscaler<'a>) -> Counted<'a> {
        let reference = scaler.target;
        let known = self.settings.kinds().find(|kind| reference.is_of_kind(kind.group, kind.name));
        let kind = known.unwrap_or_else(|| {
            self.arena.alloc(Kind::taught(meta::split_api_version(reference.api_version).0, reference.kind))
        });
        let needs_object = matches!(kind.voting, Voting::UnlessSet(_) | Voting::KafkaControllers);
        needs_object.then(|| self.target(scaler)).flatten().unwrap_or(Counted::unseen(kind, reference.name, None))
    }

    /// An autoscaler's target, if it is of a known kind and can be seen.
    pub fn target(&self, scaler: &Autoscaler<'a>) -> Option<Counted<'a>> {
        let reference = scaler.target;
        let kind = self.settings.kinds().find(|kind| reference.is_of_kind(kind.group, kind.name))?;
        let object = self.resolve(reference).found()?;
        self.readable(kind.name, object, Counted::read(kind, reference.name, object))
    }

    /// The Canary that targets a Deployment. The outer `None` means that Canaries cannot be seen.
    pub fn canary_of(&self, deployment: &str) -> Option<Option<Autoscaler<'a>>> {
        let entries = self.list(&CANARIES)?.pointing_at(deployment).iter();
        let mut canaries = entries.filter_map(|entry| Autoscaler::read(Flavour::Canary, entry.name, entry.object).ok());
        Some(canaries.find(|canary| canary.target.is_of_kind("apps", "Deployment")))
    }

    /// The Canary that targets this workload, if one can be seen.
    pub fn canary(&self, workload: &Counted<'a>) -> Option<Autoscaler<'a>> {
        workload.is_deployment().then(|| self.canary_of(workload.name))??
    }

    /// Whether a Canary targets this workload.
    pub fn is_canary_target(&self, workload: &Counted<'a>) -> bool {
        self.canary(workload).is_some()
    }

    /// Whether this is the primary that an existing Canary accounts for.
    pub fn is_canary_primary(&self, workload: &Counted<'a>) -> bool {
        let Some(target) = workload.primary_of() else { return false };
        meta::controller(workload.node())
            .is_some_and(|owner| self.canary_of(target).flatten().is_some_and(|canary| canary.name == owner.name))
    }

    /// The Rollouts that take their pod template from this workload.
    pub fn rollouts_using(&self, workload: &Counted<'a>) -> Vec<Counted<'a>> {
        let (true, Some(kind)) = (workload.is_deployment(), self.settings.kind("argoproj.io", "Rollout")) else {
            return Vec::new();
        };
        let refers = |object: Node<'a>| {
            Reference::read(object.peek("spec.workloadRef")).is_ok_and(|reference| workload.is_named_by(&reference))
        };
        let entries = self
            .list(&ROLLOUTS)
            .unwrap_or_default()
            .pointing_at(workload.name)
            .iter()
            .filter(|entry| refers(entry.object));
        entries
            .filter_map(|entry| self.readable(kind.name, entry.object, Counted::read(kind, entry.name, entry.object)))
            .collect()
    }
}
