//! A budget should say whether pods that are not ready can be evicted.

use crate::json::Path;
use crate::lookup::Lookups;
use crate::model::budget::Budget;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Rule, Stance};

const POLICY: &str = "spec.unhealthyPodEvictionPolicy";

pub const RULE: Rule = Rule {
    id: "budget-unhealthy-pods",
    stance: Stance::Off,
    finds: "a PodDisruptionBudget without unhealthyPodEvictionPolicy, under which crash-looping pods block a drain",
    explanation: "By default, a running pod that is not ready can be evicted only while its budget is met. A \
        crash-looping workload never meets its budget, so it blocks drains while serving nobody. Setting the field to \
        either value satisfies the rule.",
    remedy: "Set unhealthyPodEvictionPolicy: AlwaysAllow, or IfHealthyBudget to keep the default on purpose.",
    repair: None,
    needs: Needs::NOTHING,
    checks: &[Check::Budget(check)],
    repairer: None,
};

fn check<'a>(budget: &Budget<'a>, _: &Lookups<'_, 'a>) -> Findings<'a> {
    if budget.object.at(POLICY)?.text()?.is_some() {
        return Ok(Vec::new());
    }
    let problem = format!("{budget} has no {POLICY}, so crash-looping pods can block a drain");
    Ok(vec![Finding::fragile(
        Breach::of("policy"),
        Culprit::Field(Path::dotted(POLICY)),
        problem,
        "Set it to AlwaysAllow",
    )])
}
