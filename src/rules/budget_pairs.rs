//! The budgets that a write pairs with a count, whichever side of the pair is written.

use super::Case;
use crate::json::{Path, Read};
use crate::model::Subject;
use crate::model::autoscaler::Flavour;
use crate::model::budget::Budget;
use crate::model::counted::Counted;
use crate::model::pods::Pods;

pub(super) fn written_budget<'a>(case: &Case<'_, 'a>) -> Option<Budget<'a>> {
    match case.context.subject {
        Subject::Budget(budget) => Some(budget),
        _ => None,
    }
}

/// The workload whose pods this write counts. A Canary's range is for the primary, which has other labels.
pub(super) fn scaled_pods<'a>(case: &Case<'_, 'a>) -> Read<'a, Option<(Counted<'a>, Pods<'a>)>> {
    if case.autoscaler().is_some_and(|scaler| scaler.flavour == Flavour::Canary) {
        Ok(None)
    } else {
        case.workload_and_pods()
    }
}

/// The written budget, or those over the pods of the written workload or autoscaler.
pub(super) fn budgets<'a>(case: &Case<'_, 'a>) -> Read<'a, Vec<Budget<'a>>> {
    if let Some(budget) = written_budget(case) {
        return Ok(Vec::from_iter(budget.selector.map(|_| budget)));
    }
    Ok(scaled_pods(case)?.and_then(|(_, pods)| case.context.stored_budgets_over(pods.labels)).unwrap_or_default())
}

/// The field by which the written object takes part in the sum. An autoscaler does so by one end of its range.
pub(super) fn field<'a>(case: &Case<'_, 'a>, end: fn(Flavour) -> &'static str) -> Path<'a> {
    match case.context.subject {
        Subject::Budget(budget) => budget.field(),
        Subject::Autoscaler(scaler) => Path::dotted(end(scaler.flavour)),
        Subject::Counted(counted) => counted.field(),
        Subject::Crd(_) => Path::default(),
    }
}
