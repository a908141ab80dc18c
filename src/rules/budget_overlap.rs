//! A pod must be under at most one budget.

use super::{Case, Finding, Findings, Rule, budget_pairs};
use crate::json::Path;
use crate::model::budget::Budget;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "budget-overlap",
    default: Action::Warn,
    finds: "pods under two budgets, which cannot be evicted at all",
    explanation: "The eviction API refuses a pod that more than one budget selects, however generous each is. The usual cause is a \
        namespace-wide budget, since in policy/v1 an empty selector takes every pod, beside a chart's own. Two budgets with \
        the same selector overlap even where no workload is known.",
    remedy: "Delete one budget, or narrow its selector.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    if let Some(budget) = budget_pairs::written_budget(case) {
        return Ok(judge_budget(case, &budget).into_iter().collect());
    }
    let Some(workload) = case.counted().filter(|counted| counted.count != Some(0)) else { return Ok(Vec::new()) };
    Ok(match budget_pairs::budgets(case)?.as_slice() {
        budgets @ [first, second, ..] => {
            let finding = describe(
                first,
                second,
                &format!("the pods of {workload}"),
                case.field_for(&Path::dotted("spec.template.metadata.labels")),
            );
            vec![finding.excess(budgets.len() as i64)]
        }
        _ => Vec::new(),
    })
}

fn judge_budget<'a>(case: &Case<'_, 'a>, budget: &Budget<'a>) -> Option<Finding<'a>> {
    if budget.selector.is_none() || !case.context.has_other_budgets() {
        return None;
    }
    let selected = case.context.workloads_under(budget).unwrap_or_default();
    let mut shared = selected.iter().filter_map(|(workload, labels)| {
        Some((workload, case.context.stored_budgets_over(labels)?.into_iter().next()?))
    });
    let field = Path::dotted("spec.selector");
    match shared.next() {
        Some((workload, other)) => {
            Some(describe(budget, &other, &format!("the pods of {workload}"), field).excess(1 + shared.count() as i64))
        }
        None => Some(describe(budget, &case.context.twin_of(budget)?, "the same pods", field)),
    }
}

fn describe<'a>(first: &Budget, second: &Budget, pods: &str, field: Path<'a>) -> Finding<'a> {
    let text = format!(
        "{first} and {second} both select {pods}, and a pod under 2 budgets cannot be evicted at all. Delete one, or narrow its spec.selector."
    );
    Finding::new("overlap", field, text).second_object_if(true)
}
