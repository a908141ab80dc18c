//! A budget must permit an eviction at the lowest count that its workloads can reach.

use super::finding::plural;
use super::{Case, Finding, Findings, Rule, budget_pairs};
use crate::model::autoscaler::Flavour;
use crate::model::budget::Budget;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "budget-blocks-eviction",
    default: Action::Warn,
    finds: "a PodDisruptionBudget that permits no eviction at the lowest reachable count above 0",
    explanation: "A drain evicts pods, so one such budget holds up every node upgrade. The arithmetic is the disruption \
        controller's: the counts of all selected workloads are summed, and percentages round up, so minAvailable: 75% of 3 \
        keeps all 3. Under an autoscaler the count is the lowest that it can reach; without one it is the written count.\n\n\
        maxUnavailable: 0, minAvailable: 100% and a budget with neither field block at any count, and need no look-up.",
    remedy: "Use maxUnavailable: 1, which works at every count, or run more pods.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    Ok(budget_pairs::budgets(case)?.iter().filter_map(|budget| judge(case, budget)).collect())
}

fn judge<'a>(case: &Case<'_, 'a>, budget: &Budget<'a>) -> Option<Finding<'a>> {
    let finding = |text| Finding::new(budget.name, budget_pairs::field(case, Flavour::min_field), text);
    let own = || case.workload().map(|workload| case.context.reach(&workload));
    let Some(needed) = budget.limit.fewest_for_an_eviction() else {
        let text = format!(
            "{budget} would block every node drain: {} permits no eviction at any count. Use maxUnavailable: 1.",
            budget.limit
        );
        return own()
            .is_none_or(|reach| reach.highest > 0)
            .then(|| finding(text).second_object_if(case.workload().is_some()));
    };
    // Other workloads can only add to the sum, so enough pods here save listing them.
    if needed <= 1 || own().is_some_and(|reach| reach.lowest >= needed) {
        return None;
    }
    let reaches: Vec<_> =
        case.context.workloads_under(budget)?.iter().map(|(workload, _)| case.context.reach(workload)).collect();
    let pods = match reaches.iter().map(|reach| reach.lowest).sum() {
        0 => reaches.iter().map(|reach| reach.lowest_running).filter(|count| *count > 0).min()?,
        sum => sum,
    };
    let when = reaches
        .iter()
        .find_map(|reach| reach.autoscaler)
        .map(|scaler| format!(" at the minimum of {scaler}"))
        .unwrap_or_default();
    let text = format!(
        "{budget} would block every node drain{when}: {} to evict. Use maxUnavailable: 1, or run {}.",
        budget.limit.arithmetic(pods),
        plural(needed, "pod")
    );
    (pods < needed).then(|| finding(text).excess(budget.limit.must_stay(pods) - pods + 1).second_object_if(true))
}
