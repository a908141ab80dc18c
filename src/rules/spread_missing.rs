//! A workload with two or more replicas should ask for them to be placed apart.

use super::{Case, Finding, Findings, Rule, budget_pairs};
use crate::json::Path;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "spread-missing",
    default: Action::Ignore,
    finds: "two or more replicas with neither self-selecting anti-affinity nor a spread constraint",
    explanation: "Replicas on one node fail together. Required or preferred anti-affinity satisfies the rule if it selects the \
        workload's own pods, and so does a topology spread constraint, unless its selector picks other pods. Leave the rule \
        ignored if your scheduler has default constraints that you trust.",
    remedy: "Add a topologySpreadConstraints entry on kubernetes.io/hostname that selects the pod's own labels.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((workload, pods)) = budget_pairs::scaled_pods(case)? else { return Ok(Vec::new()) };
    if pods.is_spread(case.context.request.namespace)? {
        return Ok(Vec::new());
    }
    let Some(count) = case.count_if_several(&workload) else { return Ok(Vec::new()) };
    let text = format!(
        "nothing keeps the {count} replicas of {workload} off one node. Add spec.template.spec.topologySpreadConstraints, or anti-affinity to its own labels."
    );
    let finding = Finding::new("spread", case.field_for(&Path::dotted("spec.template.spec")), text);
    Ok(vec![finding.second_object_if(case.pods_are_elsewhere() || workload.count < Some(2))])
}
