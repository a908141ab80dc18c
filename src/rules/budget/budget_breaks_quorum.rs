//! A budget must not permit more evictions than a quorum group survives.

use crate::catalog::Even;
use crate::k8s::limits::HIGHEST_COUNT;
use crate::lookup::kinds::budget::BUDGETS;
use crate::lookup::kinds::workload::WORKLOADS;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP, Vote};
use crate::model::budget::Budget;
use crate::model::replica_range::ReplicaRange;
use crate::model::scalable::Scalable;
use crate::rules::api::{Breach, Budgets, Check, Culprit, Deletion, Finding, Findings, Needs, Occasion, Rule, Stance};
use crate::settings::BoundsKeys;

pub const RULE: Rule = Rule {
    id: "budget-breaks-quorum",
    stance: Stance::ByHarm,
    finds: "a PodDisruptionBudget that lets drains evict so many voting members that the quorum is lost",
    explanation: "A group of n voting members survives losing (n - 1) / 2, rounded down. If a budget permits more \
        evictions, parallel drains can cost the group its quorum. Each budget is compared separately with the votes of \
        the whole group. If a budget covers several workloads, all its evictions are assumed to hit this group. Under \
        an autoscaler, both ends of the range are tried.\n\n\
        This counts as breaking if your settings say that the members vote. For a catalog program with 3 or more votes \
        it counts as fragile, since Helm writes a looser budget just before the higher count that makes it safe. A \
        single member has no quorum to protect, and is not reported.\n\n\
        A budget that permits any eviction from a group that can spare no pod gets a warning. Two Kafka brokers with a \
        min.insync.replicas of 2 are such a group. Deleting a voting group's last budget also gets a warning.",
    remedy: "Use maxUnavailable: 1, which is safe for any group of 3 or more.",
    repair: None,
    needs: Needs {
        kinds: &[&[&BUDGETS], AUTOSCALERS, &WORKLOADS, MEMBERSHIP],
        bounds: BoundsKeys::QUORUM,
        occasion: Occasion::NewCountOrLabels,
        ..Needs::NOTHING
    },
    checks: &[Check::Budgets(check), Check::Budgets(check_spare), Check::Delete(check_delete)],
    repairer: None,
};

fn check<'a>(budgets: &Budgets<'_, 'a>) -> Findings<'a> {
    if !budgets.may_hold_any_voters() {
        return Ok(Vec::new());
    }
    // A group that only the catalog knows has 3 votes or more, and so survives one eviction.
    let may_be_unsafe = |budget: &&Budget<'a>| {
        (budgets.lookups.settings_declare_voters() || budget.limit.evictions(HIGHEST_COUNT) > 1)
            && budgets.may_hold_voters(budget)
    };
    Ok(budgets.all().iter().filter(may_be_unsafe).filter_map(|budget| judge_budget(budgets, budget)).collect())
}

/// A group that needs all its pods is down for as long as any eviction takes.
fn check_spare<'a>(budgets: &Budgets<'_, 'a>) -> Findings<'a> {
    let mut found = Vec::new();
    for workload in budgets.clustered() {
        let (group, pods) = (budgets.lookups.group(&workload), budgets.lookups.range(&workload).lowest_running);
        // Where an even number is a fault in itself, quorum-even says so.
        let is_a_pair = |vote: Vote| vote.even == Even::Handled && vote.total(pods) == 2 && vote.own(pods) > 0;
        let (title, harm) = match group.unmet_without_one(pods) {
            Some(shortfall) => (shortfall.title, shortfall.need.entry.effect.text),
            None if pods > 0 && group.vote().is_some_and(is_a_pair) => {
                ("its group", "its two voters lose their majority")
            }
            None => continue,
        };
        let permits_one = |budget: &Budget<'a>| {
            let selected = budgets.selected_by(budget).unwrap_or_default();
            budget.limit.evictions(selected.iter().map(|(_, range)| range.lowest_running).sum()) > 0
        };
        found.extend(budgets.all().into_iter().find(permits_one).map(|budget| {
            let problem =
                format!("{budget} lets a drain evict a pod of {workload}, but {title} can spare none, so {harm}");
            let finding =
                Finding::fragile(Breach::of(format!("spare {workload}")), Culprit::Fewest, problem, "Run one more pod");
            Finding { is_common: true, ..finding }.resting_on([budget.id(), workload.id()])
        }));
    }
    Ok(found)
}

fn check_delete<'a>(deletion: &Deletion<'_, 'a>) -> Findings<'a> {
    let lookups = deletion.lookups;
    let budget = deletion.subject.budget().filter(|budget| Budgets::only(*budget, lookups).may_hold_voters(budget));
    if budget.is_none() {
        return Ok(Vec::new());
    }
    deletion.check_bereft(|workload| {
        let (scalable, pods) = (workload.scalable, workload.range().highest);
        let is_bare = workload.budgets().is_some_and(|mut budgets| budgets.next().is_none());
        let vote = workload.lookups.group(&scalable).vote().filter(|vote| is_bare && pods > 1 && vote.total(pods) > 2);
        Ok(Vec::from_iter(vote.map(|vote| {
            let problem = format!("{scalable} has no budget, so drains can take the majority of its voting members");
            let remedy = "Keep one with maxUnavailable: 1 for as long as it runs";
            Finding::fragile(Breach::of(scalable.to_string()), Culprit::Most, problem, remedy).given(&vote)
        })))
    })
}

/// A workload that votes, under a budget.
struct Voters<'a> {
    workload: Scalable<'a>,
    range: ReplicaRange<'a>,
    vote: Vote<'a>,
}

impl Voters<'_> {
    /// The counts to try: both ends of the range, and the least that survives anything.
    fn sizes(&self) -> impl Iterator<Item = i64> {
        let (range, least) = (self.range, if self.vote.is_stated { 2 } else { 3 });
        let sizes = [range.highest, range.lowest_running.max(3).min(range.highest), range.lowest_running];
        sizes.into_iter().filter(move |pods| *pods > 0 && self.vote.total(*pods) >= least)
    }

    fn survives(&self, pods: i64) -> i64 {
        (self.vote.total(pods) - 1) / 2
    }
}

/// One finding speaks for the budget: that of its worst group, with the breaches of all.
fn judge_budget<'a>(budgets: &Budgets<'_, 'a>, budget: &Budget<'a>) -> Option<Finding<'a>> {
    let selected = budgets.selected_by(budget)?;
    let most_pods: i64 = selected.iter().map(|(_, range)| range.highest).sum();
    if budget.limit.evictions(most_pods) == 0 {
        return None;
    }
    let vote = |(workload, range): &(Scalable<'a>, ReplicaRange<'a>)| {
        Some(Voters { workload: *workload, range: *range, vote: budgets.lookups.group(workload).vote()? })
    };
    let groups = Vec::from_iter(selected.iter().filter_map(vote));
    let judge = |voters: &Voters<'a>| {
        let others = voters.vote.others.iter();
        let also_selected = others.filter(|other| selected.iter().any(|(workload, _)| workload.id() == other.of.id()));
        judge_group(
            budget,
            voters,
            most_pods - voters.range.highest,
            also_selected.filter_map(|other| other.votes).sum(),
        )
    };
    let mut findings: Vec<Finding> = groups.iter().filter_map(judge).collect();
    let (position, _) = findings.iter().enumerate().rev().max_by_key(|(_, finding)| finding.severity())?;
    let mut worst = findings.swap_remove(position);
    // What is less sure must not turn an existing violation into a new one.
    for other in findings
        .into_iter()
        .filter(|other| (other.confidence, other.harm) == (worst.confidence, worst.harm))
        .collect::<Vec<_>>()
    {
        worst.breaches.extend(other.breaches);
        worst.rests_on.extend(other.rests_on);
    }
    let remedy = budgets.once_countable(budget, &remedy(&groups, selected.len() > 1));
    Some(Finding { remedy, ..worst }.resting_on([budget.id()]))
}

/// The one limit must be safe for every group under the budget, including those that it does not endanger yet.
fn remedy(groups: &[Voters], is_shared: bool) -> String {
    let margins = groups
        .iter()
        .filter_map(|voters| Some((voters.sizes().map(|pods| voters.survives(pods)).min()?, voters.workload)));
    match margins.min_by_key(|(margin, _)| *margin) {
        Some((0, workload)) if is_shared => format!("Give {workload} 3 voters, with maxUnavailable: 1"),
        Some((safe @ 1.., _)) => format!("Use maxUnavailable: {safe}"),
        _ => "Give it 3 voters, with maxUnavailable: 1".to_owned(),
    }
}

/// The budget also selects `other_pods`, which hold `other_votes` of the same group.
fn judge_group<'a>(budget: &Budget<'a>, voters: &Voters<'a>, other_pods: i64, other_votes: i64) -> Option<Finding<'a>> {
    let Voters { workload, range, vote } = voters;
    let excess = |pods: i64| {
        (budget.limit.evictions(pods + other_pods).min(vote.own(pods) + other_votes) - voters.survives(pods), pods)
    };
    let (excess, pods) = voters.sizes().map(excess).max().filter(|(excess, _)| *excess > 0)?;
    let problem = format!(
        "{budget} lets drains take the majority of {workload}: {}, but {} members survive losing only {}",
        budget.limit.arithmetic(pods + other_pods),
        vote.total(pods),
        voters.survives(pods)
    );
    let finding =
        Finding::fragile(Breach::by(format!("{} {workload}", budget.name), excess), Culprit::Most, problem, "");
    let finding = finding.breaking_if(vote.is_stated).given(vote).at_most(vote.confidence_in_a_loss());
    Some(finding.resting_on(range.autoscaler.map(|scaler| scaler.id())).resting_on([workload.id()]))
}
