//! A budget must permit an eviction at the lowest count that its workloads can reach.

use crate::json::Path;
use crate::k8s::int_or_percent::IntOrPercent;
use crate::lookup::kinds::budget::BUDGETS;
use crate::lookup::kinds::workload::WORKLOADS;
use crate::lookup::{AUTOSCALERS, Group, Lookups, MEMBERSHIP};
use crate::model::budget::{Budget, Limit};
use crate::model::replica_range::ReplicaRange;
use crate::model::scalable::Scalable;
use crate::rules::api::{
    Breach, Budgets, Check, Count, CountAdvice, Culprit, Finding, Findings, Needs, Occasion, Rule, STATE, Stance,
};
use crate::settings::BoundsKeys;

const PERMIT_ONE: &str = "Use maxUnavailable: 1";

pub const RULE: Rule = Rule {
    id: "budget-blocks-eviction",
    stance: Stance::Warns,
    finds: "a PodDisruptionBudget that permits no eviction at the lowest non-zero count that its workloads can reach",
    explanation: "A drain evicts pods, so one such budget holds up every node upgrade. The rule calculates as the \
        disruption controller does: it adds the counts of all selected workloads, and rounds percentages up. So \
        minAvailable: 75% of 3 pods keeps all 3. For an autoscaled workload, it uses the lowest count that the \
        autoscaler can reach.\n\n\
        Three budgets block at any count, and are reported without reading any workload: maxUnavailable: 0, \
        minAvailable: 100%, and a budget with neither field.\n\n\
        maxUnavailable and percentages need a replica count from each pod's owner. Jobs and DaemonSets have no such \
        count, so a budget of that form that selects their pods permits no eviction at all. Only the command and the \
        playground see this case.\n\n\
        If the catalog knows which budget an operator will create, that budget is judged on the operator's custom \
        resource.",
    remedy: "Use maxUnavailable: 1, which permits an eviction at every count, or run more pods. If two members need a \
        quorum, add a third first.",
    repair: None,
    needs: Needs {
        kinds: &[&[&BUDGETS], AUTOSCALERS, &WORKLOADS, MEMBERSHIP],
        to_refine: STATE,
        bounds: BoundsKeys::QUORUM,
        occasion: Occasion::NewCountOrLabels,
        ..Needs::NOTHING
    },
    checks: &[Check::Budgets(check), Check::Budget(check_owners), Check::Pool(check_operators)],
    repairer: None,
};

fn check<'a>(budgets: &Budgets<'_, 'a>) -> Findings<'a> {
    let judge = |budget: &Budget<'a>| match budget.limit.fewest_for_an_eviction() {
        Some(needed) => blocks_at_lowest_count(budgets, budget, needed),
        None => blocks_at_any_count(budgets, budget),
    };
    Ok(budgets.all().iter().filter_map(judge).collect())
}

fn check_owners<'a>(budget: &Budget<'a>, lookups: &Lookups<'_, 'a>) -> Findings<'a> {
    let needs_counts = !matches!(budget.limit, Limit::MinAvailable(IntOrPercent::Int(_)))
        && budget.limit.fewest_for_an_eviction().is_some();
    let owner = budget.selector.filter(|_| needs_counts).and_then(|selector| lookups.unscalable_selected_by(selector));
    Ok(Vec::from_iter(owner.map(|owner| {
        let problem = format!(
            "{budget} selects the pods of {} \"{}\", which has no replica count, so {} cannot be computed and no \
             eviction is permitted",
            owner.kind, owner.name, budget.limit
        );
        let remedy = "Narrow spec.selector to leave them out; only a whole number as minAvailable works with them";
        let culprit = Culprit::Field(Path::dotted("spec.selector"));
        Finding::fragile(Breach::of("uncounted"), culprit, problem, remedy).resting_on([owner])
    })))
}

fn check_operators<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let (group, pods) = (count.group(), count.low.max(1));
    let budget = group.operators_budget().filter(|budget| count.high > 0 && budget.limit.evictions(pods) == 0);
    Ok(Vec::from_iter(budget.map(|budget| {
        let remedy = match &budget.field {
            _ if group.vote().is_some_and(|vote| vote.total(pods) == 2) => "Run 3 voters before you permit an eviction",
            Some(_) => PERMIT_ONE,
            None => budget.remedy.unwrap_or("Run more pods"),
        };
        let problem = format!(
            "the operator's budget for {} would block every node drain: {}",
            count.target,
            budget.limit.arithmetic(pods)
        );
        let breach = Breach::by("operator's", budget.limit.must_stay(pods) - pods + 1);
        Finding::fragile(breach, budget.field.map_or(Culprit::Fewest, Culprit::Field), problem, remedy)
    })))
}

fn blocks_at_any_count<'a>(budgets: &Budgets<'_, 'a>, budget: &Budget<'a>) -> Option<Finding<'a>> {
    if budgets.known_range().is_some_and(|range| range.highest == 0) {
        return None;
    }
    let may_need_all = budgets.may_hold_voters(budget) || !budgets.clustered().is_empty();
    let selected = may_need_all.then(|| budgets.selected_by(budget)).flatten();
    let remedy = add_a_voter(budgets, &selected.unwrap_or_default())
        .unwrap_or_else(|| budgets.once_countable(budget, PERMIT_ONE));
    let problem = format!("{budget} would block every node drain: {} permits no eviction at any count", budget.limit);
    let finding = Finding::fragile(Breach::by(budget.name, i64::MAX), Culprit::Fewest, problem, remedy);
    Some(finding.resting_on([budget.id()]))
}

fn blocks_at_lowest_count<'a>(budgets: &Budgets<'_, 'a>, budget: &Budget<'a>, needed: i64) -> Option<Finding<'a>> {
    // Other workloads can only add to the sum, so enough pods in one save listing them.
    if needed <= 1 || budgets.known_range().is_some_and(|range| range.lowest >= needed) {
        return None;
    }
    let selected = budgets.selected_by(budget)?;
    let ranges = selected.iter().map(|(_, range)| range);
    let pods = match ranges.clone().map(|range| range.lowest).sum() {
        0 => ranges.clone().map(|range| range.lowest_running).filter(|count| *count > 0).min()?,
        sum => sum,
    };
    if pods >= needed {
        return None;
    }
    let autoscalers = ranges.filter_map(|range| range.autoscaler);
    let when = autoscalers.clone().next().map(|scaler| format!(" at the minimum of {scaler}")).unwrap_or_default();
    let (add_a_voter, permit_one) = (add_a_voter(budgets, &selected), budgets.once_countable(budget, PERMIT_ONE));
    let finding = Finding::fragile(
        Breach::by(budget.name, budget.limit.must_stay(pods) - pods + 1),
        Culprit::Fewest,
        format!("{budget} would block every node drain{when}: {}", budget.limit.arithmetic(pods)),
        add_a_voter.as_deref().unwrap_or(&permit_one),
    );
    // Whether more pods would be sound can be tried only on the workload that is written.
    let can_grow = add_a_voter.is_none() && selected.len() == 1 && budgets.known_range().is_some() && when.is_empty();
    let advice = can_grow.then(|| {
        CountAdvice::at_least([needed, needed + 1], &format!("{permit_one}, or run {{}} pods"))
            .whatever_the_autoscaler()
    });
    let workloads = selected.iter().map(|(workload, _)| workload.id());
    Some(
        finding
            .advising(advice)
            .resting_on(workloads.chain(autoscalers.map(|scaler| scaler.id())).chain([budget.id()])),
    )
}

/// Evicting one of two voters takes their majority, so there the blocked drain is the lesser harm.
fn add_a_voter<'a>(budgets: &Budgets<'_, 'a>, selected: &[(Scalable<'a>, ReplicaRange<'a>)]) -> Option<String> {
    selected.iter().find_map(|(group, range)| {
        if budgets.lookups.group(group).unmet_without_one(range.lowest_running).is_some() {
            return Some(format!("Writes to {group} need all its pods: run one more before you permit an eviction"));
        }
        let vote = Some(budgets.lookups.group(group)).filter(Group::may_vote)?.vote()?;
        let fewest = vote.total(range.lowest_running);
        let how = match range.autoscaler {
            _ if vote.total(i64::from(i32::MAX)) < 3 => "more pods would not vote, so give it a third voter".to_owned(),
            _ if budgets.lookups.group(group).fixed().is_some() => "move to a new cluster of 3".to_owned(),
            Some(scaler) => format!("have {scaler} keep 3"),
            None => "run 3".to_owned(),
        };
        (fewest..=vote.total(range.highest))
            .contains(&2)
            .then(|| format!("With 2 voters {group} survives no eviction: {how} before you permit one"))
    })
}
