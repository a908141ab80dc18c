//! Where members vote, the count and both ends of an autoscaler's range must be odd, or 0.

use crate::catalog::Even;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, CountChange, Culprit, Finding, Findings, Needs, Rule, Stance, Waiver,
};
use crate::settings::BoundsKeys;

pub const RULE: Rule = Rule {
    id: "quorum-even",
    stance: Stance::ByHarm,
    finds: "an even number of voting members, as a count or at either end of an autoscaler's range",
    explanation: "A majority of 4 is 3. So 4 members survive one failure, just as 3 do, and have one more member that \
        can fail. 2 members survive no failure.\n\n\
        This counts as breaking if your settings say that the members vote, if the catalog marks the kind as a quorum, \
        or if the program cannot start with an even number. For the catalog's other programs and kinds it counts as \
        fragile. For a program that handles even counts, such as OpenSearch, only a decrease to 2 is reported.\n\n\
        Votes are added up over a group's StatefulSets or node pools, including arbiters. The finding is only a guess \
        if one of those cannot be read, or on a create if an object created later could make the total odd.\n\n\
        The rule never applies to a hosted control plane, to a control plane with an external datastore, or to \
        OpenShift's install kinds.",
    remedy: "Use an odd count. To pass through an even count one member at a time, annotate that step, as in \
        replica-guard/acknowledge-scale-down: \"5->4\". If the members do not vote, set quorum: false in a bounds \
        entry.",
    repair: None,
    needs: Needs {
        kinds: &[MEMBERSHIP],
        to_refine: &[AUTOSCALERS],
        annotations: &[ACKNOWLEDGEMENT],
        bounds: BoundsKeys::QUORUM,
        ..Needs::NOTHING
    },
    checks: &[Check::Count(check), Check::CountChange(check_decrease)],
    repairer: None,
};

fn check<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let ends = [("low", count.low), ("high", count.high)];
    // An odd count can make an even total only in a program whose votes are summed.
    let may_be_even = ends.iter().any(|(_, pods)| *pods > 0 && pods % 2 == 0) || count.group().is_known_to_vote();
    let Some(vote) = may_be_even.then(|| count.group().vote()).flatten() else { return Ok(Vec::new()) };
    let is_bad = |pods: &i64| match vote.even {
        Even::Wasteful | Even::Denied | Even::Fatal => *pods > 0 && vote.total(*pods) % 2 == 0,
        Even::TwoIsTooFew => *pods > 0 && vote.total(*pods) == 2,
        Even::Handled => false,
    };
    let mut bad = Vec::from_iter(ends.iter().map(|(_, pods)| *pods).filter(is_bad));
    bad.dedup();
    let describe = |pods: i64| {
        let (culprit, votes) = (count.end(pods), vote.total(pods));
        let reached = match (vote.title, votes == pods) {
            (None, true) => count.reaching(pods, "voting member", &culprit),
            (Some(title), true) => format!("{} of {title}", count.reaching(pods, "voting member", &culprit)),
            (title, false) => {
                format!(
                    "{}, which gives {} {votes} voters",
                    count.reaching(pods, "replica", &culprit),
                    title.unwrap_or("its group")
                )
            }
        };
        // It is the list of peers that the program refuses, whatever the count.
        let is_fatal = vote.even == Even::Fatal && vote.listed == Some(pods);
        let harm = match is_fatal {
            true => "and an even number cannot start".to_owned(),
            false => format!("which survive no more failures than {}", votes - 1),
        };
        // A smaller even group survives fewer failures, so shrinking to one is a worsening and growing is not.
        let breaches = ends.iter().filter(|end| end.1 == pods).map(|(end, _)| Breach::by(*end, -votes));
        // One member is odd, but survives nothing.
        let is_sound = |other: &i64| {
            vote.total(*other) > 1
                && vote.total(*other) != votes
                && if vote.is_arbiter { *other < pods } else { *other > 0 }
        };
        let counts = [pods - 1, pods + 1].into_iter().filter(is_sound).map(|other| count.end_towards(pods, other));
        let advice = CountAdvice { offers_all: true, ..CountAdvice::of(counts.collect(), "Use {}").for_this_program() }
            .or_else(if vote.is_shared { ", unless other pools make the total odd" } else { "" });
        let finding = Finding::fragile(
            Breach::of(""),
            culprit,
            format!("{reached}, {harm}"),
            "Resolve that, and make the number of voters odd",
        );
        Finding { breaches: breaches.collect(), ..finding }
            .breaking_if(vote.is_stated || is_fatal)
            .waived_by(if vote.is_stated { Waiver::OneMember } else { Waiver::AnyStep })
            .advising(advice)
            .given(&vote)
            .of_group()
    };
    Ok(bad.into_iter().map(describe).collect())
}

/// 2 is a fair choice for a program that handles it, but a poor thing to come down to.
fn check_decrease<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let Some(from) = change.from.filter(|from| *from > change.to && change.to <= 2) else { return Ok(Vec::new()) };
    let is_in_a_pool = change.to > 0 || !change.target.is_workload();
    let Some(vote) = (is_in_a_pool && change.before().is_known_to_vote()).then(|| change.vote()).flatten() else {
        return Ok(Vec::new());
    };
    let (lost, gained) = change.votes_moved_elsewhere();
    if vote.even != Even::Handled || vote.total(change.to) - lost + gained != 2 || vote.total(from) <= 2 {
        return Ok(Vec::new());
    }
    let name = vote.title.unwrap_or("the group");
    let problem = format!("{}, which leaves {name} 2 voters that must both stay up", change.going(from, change.to));
    let finding = Finding::fragile(Breach::of("two"), Culprit::Fewest, problem, "Keep 3 voters to survive a failure");
    Ok(vec![finding.waived_by(Waiver::AnyStep).given(&vote).of_group()])
}
