//! What a rule is given.

use std::cell::OnceCell;

use super::finding::{Finding, Footing};
use crate::catalog::kinds::CLUSTER_API_CONTROL_PLANES;
use crate::context::{Context, Effort};
use crate::json::{Edit, Json, Node, Path, Read};
use crate::model::autoscaler::Autoscaler;
use crate::model::counted::{Counted, Quorum};
use crate::model::crd::Difference;
use crate::model::election::{self, Election};
use crate::model::pods::Pods;
use crate::model::reach::Reach;
use crate::model::{Subject, meta};
use crate::request::{Origin, Route};
use crate::settings::Bounds;

#[derive(Clone, Copy)]
pub(crate) enum Write<'a> {
    Create,
    Update(Subject<'a>),
    /// The object as it stands, judged to learn which violations an update inherits.
    Stored,
}

pub(crate) struct Case<'r, 'a> {
    pub context: Context<'r, 'a>,
    pub write: Write<'a>,
    /// Whether the current rule's repair could be used, and so is worth a look-up.
    pub wants_repair: bool,
    crd_difference: OnceCell<Difference>,
    elections: OnceCell<Vec<Election<'a>>>,
    keeps_template: OnceCell<bool>,
    workload_and_pods: OnceCell<Option<(Counted<'a>, Pods<'a>)>>,
}

impl<'r, 'a> Case<'r, 'a> {
    pub fn new(context: Context<'r, 'a>, write: Write<'a>) -> Self {
        Self {
            context,
            write,
            wants_repair: false,
            crd_difference: OnceCell::new(),
            elections: OnceCell::new(),
            keeps_template: OnceCell::new(),
            workload_and_pods: OnceCell::new(),
        }
    }

    pub fn counted(&self) -> Option<Counted<'a>> {
        match self.context.subject {
            Subject::Counted(counted) => Some(counted),
            _ => None,
        }
    }

    pub fn old_counted(&self) -> Option<Counted<'a>> {
        match self.write {
            Write::Update(Subject::Counted(old)) => Some(old),
            _ => None,
        }
    }

    /// Whether this is an update that leaves the pod template as it is.
    pub fn keeps_template(&self) -> bool {
        let template = |counted: Option<Counted<'a>>| counted.map(|counted| counted.node().peek("spec.template"));
        *self
            .keeps_template
            .get_or_init(|| template(self.old_counted()).is_some_and(|old| Some(old) == template(self.counted())))
    }

    /// The stored CRD and the one that replaces it, with how they differ.
    pub fn crd_update(&self) -> Option<([Node<'a>; 2], &Difference)> {
        let (Write::Update(Subject::Crd(old)), Subject::Crd(new)) = (self.write, self.context.subject) else {
            return None;
        };
        Some(([old, new], self.crd_difference.get_or_init(|| Difference::between(old, new))))
    }

    pub fn autoscaler(&self) -> Option<Autoscaler<'a>> {
        match self.context.subject {
            Subject::Autoscaler(scaler) => Some(scaler),
            _ => None,
        }
    }

    /// The workload whose count this write decides: the written one, or a written autoscaler's target.
    pub fn workload(&self) -> Option<Counted<'a>> {
        let target = || {
            self.autoscaler().filter(|scaler| scaler.range().is_some()).and_then(|scaler| self.context.target(&scaler))
        };
        self.counted().or_else(target).filter(Counted::is_workload)
    }

    /// [`Self::workload`] with its pods, where they can be seen.
    pub fn workload_and_pods(&self) -> Read<'a, Option<(Counted<'a>, Pods<'a>)>> {
        if let Some(known) = self.workload_and_pods.get() {
            return Ok(*known);
        }
        let Some(workload) = self.workload() else { return Ok(None) };
        let pods = self.context.pods(&workload)?;
        Ok(*self.workload_and_pods.get_or_init(|| pods.map(|pods| (workload, pods))))
    }

    /// The counts that this write answers for. An autoscaler answers for its own range, not for the present count.
    pub fn reach(&self, workload: &Counted<'a>) -> Reach<'a> {
        match self.autoscaler() {
            Some(scaler) => Reach::new(None, &[scaler]),
            None => self.context.reach(workload),
        }
    }

    /// A count of 2 or more that the workload has, or else can reach.
    pub fn count_if_several(&self, workload: &Counted<'a>) -> Option<i64> {
        let written = self.counted().and_then(|counted| counted.count).filter(|count| *count >= 2);
        written.or_else(|| Some(self.reach(workload).highest).filter(|count| *count >= 2))
    }

    /// The election state of each container of [`Self::workload`] that shows one.
    pub fn elections(&self) -> Read<'a, &[Election<'a>]> {
        if let Some(elections) = self.elections.get() {
            return Ok(elections);
        }
        let elections = match self.workload_and_pods()? {
            Some((workload, pods)) => {
                let before = self
                    .old_counted()
                    .filter(|_| !self.keeps_template())
                    .and_then(|old| self.context.pods(&old).ok().flatten());
                let reader = election::Reader {
                    settings: self.context.settings,
                    namespace: self.context.request.namespace,
                    arena: self.context.arena,
                };
                election::read(pods, &workload, before, &reader)?
            }
            None => Vec::new(),
        };
        Ok(self.elections.get_or_init(|| elections))
    }

    /// Whether the pod template is in another object than the one being written.
    pub fn pods_are_elsewhere(&self) -> bool {
        self.counted().is_none_or(|workload| workload.workload_ref().is_some())
    }

    /// Where to point for a fault at `in_template`: there, or at whatever brings those pods into this write.
    pub fn field_for(&self, in_template: &Path<'a>) -> Path<'a> {
        match self.autoscaler() {
            Some(scaler) => Path::dotted(scaler.flavour.max_field()),
            None if self.pods_are_elsewhere() => Path::dotted("spec.workloadRef"),
            None => in_template.clone(),
        }
    }

    /// Where the request's object holds the count: a Scale has its own field.
    pub fn count_path(&self, counted: &Counted<'a>) -> &'a str {
        if self.context.request.route == Route::Scale { "spec.replicas" } else { counted.path }
    }

    pub fn set_count(&self, counted: &Counted<'a>, count: i64) -> Option<Edit<'a>> {
        counted
            .count_is_one_field()
            .then(|| Edit { path: Path::dotted(self.count_path(counted)), value: Json::Int(count) })
    }

    /// Runs `judge` under each reading of the bounds, and looks up what decides between them only if one finds fault.
    /// What every reading finds is certain, and comes at its mildest. What only some find is left open.
    pub fn under_bounds(
        &self,
        counted: &Counted<'a>,
        keys: fn(Bounds<'a>) -> Bounds<'a>,
        judge: &dyn Fn(&Bounds<'a>) -> Vec<Finding<'a>>,
    ) -> Vec<Finding<'a>> {
        let judge_all = |effort| self.context.bounds(counted, keys, effort).iter().map(judge).collect::<Vec<_>>();
        let mut outcomes = judge_all(Effort::Glance);
        let needs_context = outcomes.iter().any(Vec::is_empty);
        if outcomes.len() > 1 && !outcomes.iter().all(Vec::is_empty) {
            outcomes = judge_all(Effort::LookUp);
        }
        let (ambiguous, open) = (outcomes.len() > 1, outcomes.iter().any(Vec::is_empty));
        let severity = |findings: &Vec<Finding>| findings.iter().map(|finding| (finding.footing, finding.excess)).max();
        let mut findings =
            outcomes.into_iter().filter(|findings| !findings.is_empty()).min_by_key(severity).unwrap_or_default();
        for finding in &mut findings {
            finding.footing = if open { Footing::Open } else { finding.footing };
            finding.repair.take_if(|_| ambiguous);
            finding.rests_on_second_object |=
                needs_context && self.autoscaler().is_some() && self.context.bounds_go_by_labels(keys);
        }
        findings
    }

    /// The autoscalers whose range this write brings under some bounds: the written one, or those of a workload that
    /// gains labels. Bounds that do not go by labels were applied when the autoscaler was written.
    pub fn ranges_to_judge(&self, keys: fn(Bounds<'a>) -> Bounds<'a>) -> Option<(Counted<'a>, Vec<Autoscaler<'a>>)> {
        if let Some(scaler) = self.autoscaler() {
            return Some((self.context.target_outline(&scaler), vec![scaler]));
        }
        let counted = self
            .counted()
            .filter(|_| self.context.request.origin == Origin::Admission && self.context.bounds_go_by_labels(keys))?;
        let relabelled = self.old_counted().is_none_or(|old| meta::labels(old.node()) != meta::labels(counted.node()));
        let is_bounded = || {
            self.context
                .bounds(&counted, keys, Effort::Glance)
                .iter()
                .any(|bounds| *bounds != keys(counted.catalog_bounds()))
        };
        let ranges = || self.context.autoscalers(&counted).found.into_iter().chain(self.context.canary(&counted));
        (counted.object.is_some() && relabelled && is_bounded()).then(|| (counted, ranges().collect()))
    }

    /// A finding on a range, when the write is not the autoscaler, is down to the labels that brought it under bounds.
    pub fn blame_labels(&self, finding: Finding<'a>) -> Finding<'a> {
        match self.autoscaler() {
            Some(_) => finding,
            None => Finding { path: Path::dotted("metadata.labels"), ..finding.second_object_if(true) },
        }
    }

    /// A controller that copies a count down from an object's owner is not where the decision was made. A Cluster owns
    /// its control plane too, but unless a topology manages it, people and GitOps tools set that count.
    pub fn passes_on_a_decision(&self, counted: &Counted<'a>) -> bool {
        let is_owned = |counted: &Counted| meta::controller(counted.node()).is_some();
        let set_by_hand = counted.kind.group == CLUSTER_API_CONTROL_PLANES
            && counted.quorum(None) == Quorum::Yes
            && meta::labels(counted.node()).get("topology.cluster.x-k8s.io/owned").is_null();
        self.context.request.is_from_service_account()
            && is_owned(counted)
            && self.old_counted().is_none_or(|old| is_owned(&old))
            && !set_by_hand
    }
}
