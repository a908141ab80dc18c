//! A pod must be under at most one budget.

use crate::json::Path;
use crate::lookup::Lookups;
use crate::lookup::kinds::budget::BUDGETS;
use crate::lookup::kinds::workload::WORKLOADS;
use crate::model::budget::Budget;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Occasion, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "budget-overlap",
    stance: Stance::Warns,
    finds: "pods that two PodDisruptionBudgets select, which cannot be evicted at all",
    explanation: "The eviction API refuses a pod that more than one budget selects, however generous each budget is. \
        The usual cause is a namespace-wide budget next to a chart's own: in policy/v1, an empty selector matches \
        every pod. Two budgets with the same selector are reported even if no matching workload is known.",
    remedy: "Delete one budget, or narrow its selector.",
    repair: None,
    needs: Needs { kinds: &[&[&BUDGETS], &WORKLOADS], occasion: Occasion::NewCountOrLabels, ..Needs::NOTHING },
    checks: &[Check::Pods(check_pods), Check::Budget(check_budget)],
    repairer: None,
};

fn check_pods<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let Some(mut budgets) = (workload.count != Some(0)).then(|| workload.budgets()).flatten() else {
        return Ok(Vec::new());
    };
    let (Some(first), Some(second)) = (budgets.next(), budgets.next()) else { return Ok(Vec::new()) };
    let labels = Culprit::Template(workload.pods.field.path().key("metadata").key("labels"));
    let pods = format!("the pods of {}", workload.scalable);
    Ok(vec![describe([first, second], &pods, labels, budgets.count() as i64)])
}

fn check_budget<'a>(budget: &Budget<'a>, lookups: &Lookups<'_, 'a>) -> Findings<'a> {
    let Some(selector) = budget.selector.filter(|_| lookups.has_other_budgets()) else { return Ok(Vec::new()) };
    let selected = (!lookups.is_one_of_a_crowd(selector))
        .then(|| lookups.workloads_selected_by(selector))
        .flatten()
        .unwrap_or_default();
    let mut shared =
        selected.iter().filter_map(|(workload, labels)| Some((workload, lookups.stored_budgets_over(labels)?.next()?)));
    let culprit = Culprit::Field(Path::dotted("spec.selector"));
    Ok(Vec::from_iter(match shared.next() {
        Some((workload, other)) => {
            let finding =
                describe([*budget, other], &format!("the pods of {workload}"), culprit, shared.count() as i64);
            Some(finding.resting_on([workload.id()]))
        }
        None => lookups.stored_budget_like(selector).map(|twin| describe([*budget, twin], "the same pods", culprit, 0)),
    }))
}

/// `more` counts the overlaps besides the one described.
fn describe<'a>([first, second]: [Budget<'a>; 2], pods: &str, culprit: Culprit<'a>, more: i64) -> Finding<'a> {
    let problem =
        format!("{first} and {second} both select {pods}, and a pod under 2 budgets cannot be evicted at all");
    Finding::fragile(Breach::by("overlap", more), culprit, problem, "Delete one, or narrow its spec.selector")
        .resting_on([first.id(), second.id()])
}
