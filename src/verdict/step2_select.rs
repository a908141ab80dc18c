//! Step 2: selects the rules that a write can concern, by what it changes.

use super::actions::is_off;
use super::version::Version;
use crate::json::{Json, Node};
use crate::k8s::{image, meta};
use crate::lookup::Fetch;
use crate::model::election::Election;
use crate::model::{autoscaler, members, pod_template};
use crate::rules::api::Occasion;
use crate::rules::{BARE_RULES, Rule};
use crate::settings::Preflight;

/// Every other top-level field counts as spec, because some kinds keep their count outside `spec`.
pub(crate) const NOT_SPEC: [&str; 4] = ["apiVersion", "kind", "metadata", "status"];

pub(super) fn has_same_spec(old: Node, new: Node) -> bool {
    agree_on(old, new, &|key| !NOT_SPEC.contains(&key))
}

/// The annotations that set a count, and those that some rule reads.
pub(crate) fn annotations_that_matter() -> impl Iterator<Item = &'static str> {
    let of_rules = BARE_RULES.iter().flat_map(|rule| rule.needs.annotations).map(|annotation| annotation.key);
    [autoscaler::PAUSED, autoscaler::PAUSED_REPLICAS.key].into_iter().chain(of_rules)
}

/// Whether the labels and the annotations that matter are the same.
pub(super) fn has_same_markings(old: Node, new: Node) -> bool {
    let is_read = |key: &str| annotations_that_matter().any(|read| read == key);
    let labels = |object| Json::Map(meta::labels(object).members());
    labels(old) == labels(new) && agree_on(old.peek("metadata.annotations"), new.peek("metadata.annotations"), &is_read)
}

fn agree_on<'a>(old: Node<'a>, new: Node<'a>, matters: &dyn Fn(&str) -> bool) -> bool {
    let [old, new] =
        [old, new].map(|map| map.members().iter().filter(|(key, _)| matters(key)).copied().collect::<Vec<_>>());
    Json::Map(&old) == Json::Map(&new)
}

/// The rules that are not ignored, without those that could only repeat a warning about a neighbour.
pub(super) fn rules_worth_running(version: &Version, rollout: Option<&Rollout>) -> Vec<&'static Rule> {
    let keeps_template = || version.subject.scalable().is_some() && version.keeps_template();
    let rolls_out = |keeps: &dyn Fn(&Rollout) -> bool| rollout.is_some_and(keeps);
    let would_repeat_itself = |occasion| match occasion {
        Occasion::AnyWrite => false,
        Occasion::LowerCount => version.keeps_lowest_count(),
        Occasion::NewCountOrLabels => rolls_out(&|rollout| rollout.keeps_labels_and_runs_no_cluster()),
        Occasion::NewRequests => keeps_template() || rolls_out(&|rollout| rollout.keeps_requests()),
        Occasion::NewLease => keeps_template() || rolls_out(&|rollout| rollout.keeps_leases(|_, _| true)),
        Occasion::NewLeaseOrWork => keeps_template() || rolls_out(&|rollout| rollout.keeps_leases(does_the_same_work)),
    };
    let is_worth_it = |rule: &&Rule| {
        let is_ignored = match version.scope.settings.overrides {
            [] => is_off(version.scope.settings, rule),
            _ => version.choices(rule, Fetch::Never).all_ignore(rule),
        };
        !(is_ignored || (may_skip(version) && would_repeat_itself(rule.needs.occasion)))
    };
    BARE_RULES.iter().filter(is_worth_it).collect()
}

/// Rules are skipped to save look-ups, and in the command those cost nothing.
fn may_skip(version: &Version) -> bool {
    version.scope.settings.allows_existing_violations && !version.scope.request.origin.is_manifest()
}

/// An update of a workload that changes nothing but its pod template.
pub(super) struct Rollout<'v, 'r, 'a> {
    version: &'v Version<'r, 'a>,
    old: Node<'a>,
    new: Node<'a>,
}

impl<'v, 'r, 'a> Rollout<'v, 'r, 'a> {
    pub fn of(version: &'v Version<'r, 'a>) -> Option<Self> {
        // Where look-ups are required, one that fails is itself a denial, so none may be spared.
        let may_spare = may_skip(version) && version.scope.settings.preflight != Preflight::Required;
        let is_candidate = may_spare && version.subject.scalable()?.is_workload() && !version.keeps_template();
        let (old, new) = (version.old_scalable().filter(|_| is_candidate)?.node(), version.subject.object());
        let is_usual = version.subject.scalable()?.kind.pod_template?.steps == pod_template::USUAL_PLACE.steps;
        (is_usual
            && agree_on(old.get("spec"), new.get("spec"), &|key| key != "template")
            && has_same_markings(old, new))
        .then_some(Self { version, old, new })
    }

    /// Any part of a template can decide whether a clustered program votes.
    fn keeps_labels_and_runs_no_cluster(&self) -> bool {
        let catalog = &self.version.scope.settings.catalog;
        let mut both = self.version.old_scalable().into_iter().chain(self.version.subject.scalable());
        pod_template::labels(self.old) == pod_template::labels(self.new)
            && !catalog.has_voting_workloads()
            && !both.any(|workload| members::may_have_members(&workload, catalog))
    }

    fn pods(&self) -> [Node<'a>; 2] {
        [self.old, self.new].map(|workload| workload.peek("spec.template.spec"))
    }

    fn keeps_requests(&self) -> bool {
        let [old, new] = self.pods();
        let is_alike = |(old, new)| agree_on(old, new, &|key| matches!(key, "name" | "resources" | "restartPolicy"));
        old.get("resources") == new.get("resources")
            && ["containers", "initContainers"].iter().all(|list| {
                let (old, new) = (old.get(list).items(), new.get(list).items());
                old.len() == new.len() && old.iter().zip(new).all(is_alike)
            })
    }

    /// Whether the same account takes the same leases, in containers that `are_alike`.
    fn keeps_leases(&self, are_alike: fn(Node, Node) -> bool) -> bool {
        let elections = |version: &'v Version<'r, 'a>| version.own_workload().ok()??.elections().ok();
        let Some((old, new)) = self.version.earlier().and_then(elections).zip(elections(self.version)) else {
            return false;
        };
        let lease = |one: &Election<'a>| (one.state, one.confidence, one.lease.name, one.lease.lease_namespace);
        let is_kept = |(old, new): (&Election<'a>, &Election<'a>)| {
            let takes_none = !new.is_on() && new.lease.name.is_none();
            takes_none || (lease(old) == lease(new) && are_alike(old.container.node, new.container.node))
        };
        let [old_pod, new_pod] = self.pods();
        agree_on(old_pod, new_pod, &|key| key.starts_with("serviceAccount"))
            && old.len() == new.len()
            && old.iter().zip(new).all(is_kept)
    }
}

fn does_the_same_work(old: Node, new: Node) -> bool {
    image::name(old.get("image").or_empty()) == image::name(new.get("image").or_empty())
        && agree_on(old, new, &|key| matches!(key, "command" | "args" | "env"))
}
