//! A count must not change in a way that the program or its operator cannot follow.

use crate::catalog::{Decrease, Effect, Harm};
use crate::lookup::{AUTOSCALERS, Group, MEMBERSHIP};
use crate::model::acknowledgement::{ACKNOWLEDGEMENT, Step};
use crate::model::confidence::Confidence;
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, CountChange, Culprit, Finding, Findings, Needs, Removal, Rule, Stance, Waiver,
};

pub const RULE: Rule = Rule {
    id: "resize-unsupported",
    stance: Stance::ByHarm,
    finds: "a change of count that the program cannot follow, or that its operator does not carry out",
    explanation: "Some sizes are fixed at the first start, such as a MinIO pool's or a static KRaft quorum's. Some \
        operators accept a lower count and never act on it, so the manifest and the cluster disagree from then on. \
        Other operators refuse a count above a maximum, or will not remove a rack or a shard that still has members. \
        The change counts as breaking if the program stops, and as fragile if it keeps running at the old size.\n\n\
        Growth can do harm too. In ZooKeeper, new and empty members can outvote the members that hold the data, so \
        more than doubling the voters in one step is reported. It is a race, so the finding is fragile. From a single \
        server the data is nearly always lost.\n\n\
        New etcd members start a second cluster if they are only added to the member list. That finding is only a \
        guess, since they may be old members coming back.\n\n\
        Scaling to or from 0 passes if 0 only stops the program. If a StatefulSet's count changes but its host list \
        does not, members-mismatch reports that instead.",
    remedy: "Keep the count. Grow by adding another pool, or move to a new cluster of the size that you want.",
    repair: None,
    needs: Needs { kinds: &[MEMBERSHIP], to_refine: &[AUTOSCALERS], annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::CountChange(check), Check::Pool(check_most)],
    repairer: None,
};

fn check<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let Some(from) = change.from.filter(|from| *from > 0 || joins_a_running_group(change)) else {
        return Ok(Vec::new());
    };
    // Of Kubernetes' own workloads, only one that runs a clustered program can be at fault.
    if change.target.kind.is_built_in()
        && !change.target.kind.is_custom
        && change.lookups.members(&change.target).is_none()
    {
        return Ok(Vec::new());
    }
    let step = Step { from, to: change.to };
    let finding = match change.removal {
        Some(Removal { recast: Some(_), .. }) => None,
        Some(removal) => removed(change, step, removal),
        None if from == step.to => recast(change),
        None if change.before().is_parked_at(step.to) => None,
        None => resized(change, step),
    };
    Ok(Vec::from_iter(finding))
}

fn joins_a_running_group(change: &CountChange) -> bool {
    let before = change.before();
    change.to > 0
        && !before.own.is_workload()
        && before.fixed().is_some()
        && before.vote().is_some_and(|vote| vote.total(0) > 0)
}

fn resized<'a>(change: &CountChange<'_, 'a>, Step { from, to }: Step) -> Option<Finding<'a>> {
    let (before, (after, _)) = (change.before(), change.afterwards()?);
    let say = |clause: &str| format!("{}, but {clause}", change.going(from, to));
    let (breach, culprit) = (Breach::of("size"), if to < from { Culprit::Fewest } else { Culprit::Most });
    let finding = match after.resized_since(&before) {
        Some(Effect { harm, text }) => Finding::new(harm, breach, culprit, say(text), &format!("Keep it at {from}")),
        None if to < from && after.decrease() == Decrease::Refused => {
            let remedy = format!("Keep it at {from}, or move to a new cluster");
            Finding::fragile(breach, culprit, say("its operator does not carry out a decrease"), remedy)
        }
        None if to > from && before.is_known_to_vote() => grown(change, &after, Step { from, to })?,
        None => return None,
    };
    Some(finding.waived_by(Waiver::AnyStep))
}

fn grown<'a>(change: &CountChange<'_, 'a>, after: &Group<'_, 'a>, Step { from, to }: Step) -> Option<Finding<'a>> {
    let before = change.before();
    let (vote, listed, list) = (before.vote()?, before.voters_list().map(|old| old.pods), after.voters_list());
    // Pods that were members all along only come back, and those that the list leaves out never join.
    if listed.is_some_and(|listed| listed >= to || list.is_some_and(|list| list.pods <= listed)) {
        return None;
    }
    let finding = |harm, clause: &str, remedy: &str| {
        let problem = format!("{}, but {clause}", change.going(from, to));
        Finding::new(harm, Breach::of("size"), Culprit::Most, problem, remedy).given(&vote)
    };
    if let Some((Effect { harm, text }, addition)) = list.and_then(|list| Some((list.if_longer?, list.addition))) {
        // They may be members that were stopped, with their data still in their claims.
        return Some(finding(harm, text, addition).at_most(Confidence::Guess));
    }
    (vote.grows_one_by_one && after.vote()?.total(to) > vote.total(from) * 2).then(|| {
        let remedy = format!("Go to {} first, and let them catch up", from + vote.total(from));
        finding(Harm::Fragile, "the new, empty members could outvote those that hold the data", &remedy)
    })
}

fn recast<'a>(change: &CountChange<'_, 'a>) -> Option<Finding<'a>> {
    let Effect { harm, text } = change.afterwards()?.0.recast_since(&change.before())?;
    let problem = format!("the new roles of {} would change the number of voters, but {text}", change.target);
    Some(Finding::new(harm, Breach::of("size"), Culprit::Most, problem, "Keep its roles"))
}

fn check_most<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let Some(most) = count.group().most().filter(|most| count.high > most.pods) else { return Ok(Vec::new()) };
    let Effect { harm, text } = most.entry.effect;
    let problem = format!(
        "{}, which is more than {}, so {text}",
        count.reaching(count.high, "replica", &Culprit::Most),
        most.pods
    );
    let finding = Finding::new(harm, Breach::by("most", count.high - most.pods), Culprit::Most, problem, "Lower it");
    Ok(vec![
        finding
            .advising(CountAdvice::at_most([most.pods], "Lower it to {}"))
            .at_most(most.confidence)
            .waived_by(Waiver::AnyStep),
    ])
}

fn removed<'a>(change: &CountChange<'_, 'a>, step: Step, removal: Removal) -> Option<Finding<'a>> {
    let before = change.before();
    let Effect { harm, text } =
        before.if_removed(removal.heir.is_none()).filter(|_| !change.is_acknowledged(&|given| given == step))?;
    let problem = format!("{}, so {text}", change.going(step.from, 0));
    let remedy = format!("Keep it until it is empty. If the removal is intended, {}", change.way_through(step));
    let finding = Finding::new(harm, Breach::of("removed"), Culprit::Fewest, problem, &remedy);
    Some(if removal.heir.is_none() { finding.of_group() } else { finding })
}
