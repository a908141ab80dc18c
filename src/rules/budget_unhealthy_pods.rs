//! A budget should say whether pods that are not ready can be evicted.

use super::{Case, Finding, Findings, Rule, budget_pairs};
use crate::json::Path;
use crate::settings::Action;

const POLICY: &str = "spec.unhealthyPodEvictionPolicy";

pub(super) const RULE: Rule = Rule {
    id: "budget-unhealthy-pods",
    default: Action::Ignore,
    finds: "a budget without unhealthyPodEvictionPolicy",
    explanation: "By default, a running pod that is not ready can be evicted only while its budget is met. A crash-looping workload \
        never meets it, so it blocks drains just when it is serving nobody. Either value satisfies the rule.",
    remedy: "Set unhealthyPodEvictionPolicy: AlwaysAllow, or IfHealthyBudget to keep the default on purpose.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(budget) = budget_pairs::written_budget(case) else { return Ok(Vec::new()) };
    let text = format!("{budget} has no {POLICY}, so crash-looping pods can block a drain. Set it to AlwaysAllow.");
    Ok(budget
        .object
        .at(POLICY)?
        .text()?
        .is_none()
        .then(|| Finding::new("policy", Path::dotted(POLICY), text))
        .into_iter()
        .collect())
}
