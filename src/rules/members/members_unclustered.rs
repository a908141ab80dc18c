//! Pods that form no cluster must not run beside each other.

use crate::catalog::Alone;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::claim;
use crate::rules::api::{
    Breach, Check, Confidence, Count, CountAdvice, Culprit, Finding, Findings, Needs, Rule, Stance, Waiver,
};

pub const RULE: Rule = Rule {
    id: "members-unclustered",
    stance: Stance::ByHarm,
    finds: "two or more replicas of a program that is not set up to form a cluster",
    explanation: "Kubernetes accepts any replica count, whether or not the program is configured to cluster. Without \
        replication, a shared database or peer discovery, each pod keeps its own state behind one Service. Clients \
        then get different data from one request to the next, or are logged out.\n\n\
        For each program, the catalog says which configuration is standalone, and whether several replicas count as \
        breaking or as fragile. The finding is only a guess if separate copies may be intended, as with a cache whose \
        clients pick a pod. The rule uses the highest count that the workload can reach, such as an autoscaler's \
        maximum.",
    remedy: "Run 1 replica, or turn on what the message says is missing.",
    repair: None,
    needs: Needs { kinds: &[MEMBERSHIP], to_refine: &[AUTOSCALERS], annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::Count(check)],
    repairer: None,
};

fn check<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let alone = (count.high >= 2).then(|| count.group().alone()).flatten().filter(|_| !shares_its_folder(count));
    Ok(Vec::from_iter(alone.map(|alone| describe(count, alone))))
}

/// Then the pods have no data of their own, and `volume-shared` says what is wrong.
fn shares_its_folder(count: &Count) -> bool {
    let Ok(Some(pods)) = count.lookups.pods(&count.lookups.in_full(&count.target)) else { return false };
    let (claims, members) = (claim::named_in(&pods), count.group().members());
    let mut owners = members.iter().filter(|member| member.program.owns_its_folder());
    owners.any(|member| claims.iter().any(|claim| claim.surely_holds_data_of(member)))
}

fn describe<'a>(count: &Count<'_, 'a>, Alone { effect, remedy, is_guess }: Alone) -> Finding<'a> {
    let problem = format!("{}, so {}", count.reaching(count.high, "replica", &Culprit::Most), effect.text);
    let or_else = remedy.map(|remedy| format!(", or {remedy}")).unwrap_or_default();
    let files = count.group().members().iter().flat_map(|member| member.rests_on.clone()).collect::<Vec<_>>();
    Finding::new(
        effect.harm,
        Breach::by("alone", count.high),
        Culprit::Most,
        problem,
        &format!("Run 1 replica{or_else}"),
    )
    .advising(CountAdvice::at_most([1], "Run {} replica").or_else(or_else))
    .at_most(Confidence::certain_if(!is_guess))
    .waived_by(Waiver::AnyStep)
    .resting_on(files)
    .resting_on([count.target.id()])
}
