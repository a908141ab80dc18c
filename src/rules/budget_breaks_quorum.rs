//! A budget must not permit more evictions than a quorum group survives.

use super::{Case, Finding, Findings, Rule, Write, budget_pairs, quorum_even};
use crate::model::Subject;
use crate::model::autoscaler::Flavour;
use crate::model::budget::Budget;
use crate::model::counted::Counted;
use crate::model::reach::Reach;
use crate::settings::{Action, Bounds};

pub(super) const RULE: Rule = Rule {
    id: "budget-breaks-quorum",
    default: Action::Deny,
    finds: "a budget that permits more evictions than a quorum group survives",
    explanation: "A group of n voting members survives losing (n - 1) / 2, rounded down. A budget that permits more lets parallel \
        drains take its majority. Every eviction that a shared budget permits can fall on the one group, and under an \
        autoscaler both ends of the range are tried.\n\n\
        The rule covers the workloads that the settings mark quorum: true. A single member has no majority to protect, and \
        any budget would either permit its eviction or block every drain, so it is left alone.",
    remedy: "Use maxUnavailable: 1, which is safe for any group of 3 or more.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let settings = case.context.settings;
    let declares_a_quorum = settings.bounds.iter().any(|entry| entry.bounds.quorum == Some(true));
    if !declares_a_quorum && !settings.has_voting_workload_kind() {
        return Ok(Vec::new());
    }
    Ok(budget_pairs::budgets(case)?.iter().filter_map(|budget| judge_budget(case, budget)).collect())
}

fn judge_budget<'a>(case: &Case<'_, 'a>, budget: &Budget<'a>) -> Option<Finding<'a>> {
    let selected = case.context.workloads_under(budget)?;
    let reaches: Vec<_> = selected.iter().map(|(workload, _)| case.context.reach(workload)).collect();
    let most_pods: i64 = reaches.iter().map(|reach| reach.highest).sum();
    let (mut findings, mut endangers_another) = (Vec::new(), false);
    for ((group, labels), reach) in selected.iter().zip(&reaches) {
        let judge = |bounds: &Bounds| {
            judge_group(case, budget, group, reach, most_pods - reach.highest, bounds).into_iter().collect()
        };
        let found = case.under_bounds(group, quorum_even::keys, &judge);
        endangers_another |=
            !found.is_empty() && matches!(case.write, Write::Update(Subject::Budget(old)) if !old.selects(labels));
        findings.extend(found);
    }
    // One finding speaks for the budget. A group that its old selector did not take has no violation to inherit.
    let excess = if endangers_another { i64::MAX } else { findings.iter().map(|finding| finding.excess).sum() };
    Some(findings.into_iter().rev().max_by_key(|finding| (finding.footing, finding.excess))?.excess(excess))
}

fn judge_group<'a>(
    case: &Case<'_, 'a>,
    budget: &Budget<'a>,
    group: &Counted<'a>,
    reach: &Reach,
    other_pods: i64,
    bounds: &Bounds,
) -> Option<Finding<'a>> {
    let footing = quorum_even::footing(group, bounds)?;
    let survives = |members: i64| (members - 1) / 2;
    let sizes = [reach.highest, reach.lowest_running.max(3).min(reach.highest), reach.lowest_running]
        .into_iter()
        .filter(|members| *members >= 2);
    let excesses = sizes
        .clone()
        .map(|members| (budget.limit.evictions(members + other_pods).min(members) - survives(members), members));
    let (excess, members) = excesses.max().filter(|(excess, _)| *excess > 0)?;
    let remedy = match sizes.map(survives).min()? {
        0 => "Run 3 members, with maxUnavailable: 1".to_owned(),
        safe => format!("Use maxUnavailable: {safe}"),
    };
    let sum = budget.limit.arithmetic(members + other_pods);
    let text = format!(
        "{budget} lets drains take the majority of {group}: {sum}, but {members} members survive losing only {}. {remedy}.",
        survives(members)
    );
    Some(
        Finding::new(budget.name, budget_pairs::field(case, Flavour::max_field), text)
            .excess(excess)
            .at_most(footing)
            .second_object_if(true),
    )
}
