//! A workload with two or more replicas should have a budget.

use super::{Case, Finding, Findings, Rule, budget_pairs};
use crate::model::autoscaler::Flavour;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "budget-missing",
    default: Action::Ignore,
    finds: "two or more replicas with no budget",
    explanation: "Without a budget, drains can evict every replica at once. The count is the highest that the workload can reach. \
        Set to deny, the rule needs the budget to be created first, which is Helm's order.",
    remedy: "Add a PodDisruptionBudget that selects the pod template's labels, with maxUnavailable: 1.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((workload, pods)) = budget_pairs::scaled_pods(case)? else { return Ok(Vec::new()) };
    let count = case.count_if_several(&workload);
    let Some(count) =
        count.filter(|_| case.context.stored_budgets_over(pods.labels).is_some_and(|budgets| budgets.is_empty()))
    else {
        return Ok(Vec::new());
    };
    let text = format!(
        "no budget selects the pods of {workload}, so drains can evict all {count} at once. Add a PodDisruptionBudget with maxUnavailable: 1."
    );
    Ok(vec![Finding::new("budget", budget_pairs::field(case, Flavour::max_field), text).second_object_if(true)])
}
