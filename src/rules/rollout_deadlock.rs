//! A rolling update must be able to finish.

use super::finding::plural;
use super::{Case, Finding, Findings, Rule};
use crate::json::Path;
use crate::model::election;
use crate::model::strategy::Rolling;
use crate::settings::Action;

pub(crate) const READINESS: &str = "replica-guard/readiness";

pub(super) const RULE: Rule = Rule {
    id: "rollout-deadlock",
    default: Action::Deny,
    finds: "a rolling update with leader-only readiness and maxUnavailable below the count; as a guess, required anti-affinity \
        to itself with maxUnavailable resolving to 0",
    explanation: "Where only the leader is ever ready, a new pod cannot become ready while an old one holds the lease, and the \
        rollout will not stop that old one until a new pod is ready. A manifest cannot show this, so it is declared with \
        replica-guard/readiness: leader-only.\n\n\
        Pods that must avoid each other stall in the same way when no node is free for the extra one. That depends on the \
        cluster's size, so it only draws a warning. maxUnavailable rounds down: the default 25% is 0 for up to 3 replicas.",
    remedy: "For leader-only readiness use Recreate or maxUnavailable: 100%. For anti-affinity use maxUnavailable: 1.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((workload, pods)) = case.workload_and_pods()? else { return Ok(Vec::new()) };
    let leader_only = election::read_annotation(&workload, pods, READINESS, &["leader-only"])?.is_some();
    let Some(rolling) = Rolling::of(&workload)? else { return Ok(Vec::new()) };
    let (field, written) = (Path::dotted(rolling.field), rolling.max_unavailable);
    let own_count = case.counted().and_then(|counted| counted.count).unwrap_or(0);
    if leader_only {
        let count = case.reach(&workload).highest;
        let unavailable = rolling.unavailable(count);
        let remedy = if workload.kind.name == "StatefulSet" { "Use the OnDelete strategy" } else { "Set it to 100%" };
        let text = format!(
            "only the leader of {workload} is ever ready, so a rollout of {} never finishes: maxUnavailable {written} lets {unavailable} go ({field}). {remedy}.",
            plural(count, "replica")
        );
        let finding = Finding::new("readiness", case.field_for(&field), text).excess(count - unavailable);
        let holds_alone = rolling.unavailable(own_count) < own_count && !case.pods_are_elsewhere();
        return Ok((unavailable < count).then(|| finding.second_object_if(!holds_alone)).into_iter().collect());
    }
    // Keyed on the template's hash, a term keeps apart only the pods of one revision.
    let terms = pods.required_self_avoidance(case.context.request.namespace)?;
    if terms.iter().all(|term| term.get("matchLabelKeys").lists("pod-template-hash")) {
        return Ok(Vec::new());
    }
    let count = if own_count > 0 { own_count } else { case.reach(&workload).lowest_running };
    let text = format!(
        "the pods of {workload} must avoid each other, and maxUnavailable {written} of {count} is 0 ({field}), so a rollout stalls unless a node is spare. Set it to 1."
    );
    Ok((count > 0 && rolling.unavailable(count) == 0)
        .then(|| Finding::new("anti-affinity", case.field_for(&field), text).advisory_if(true))
        .into_iter()
        .collect())
}
