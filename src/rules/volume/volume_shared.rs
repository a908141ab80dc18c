//! A workload must not be able to reach two replicas on a claim that takes one node or one pod, or on a program's data folder.

use super::sharing::Sharing;
use crate::catalog::Writer;
use crate::json::Node;
use crate::lookup::kinds::claim::CLAIMS;
use crate::lookup::kinds::node::NODES;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::lookup::kinds::workload::{DEPLOYMENTS_IN_FULL, STATEFUL_SETS};
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::claim::{self, NamedClaim};
use crate::model::scalable::Scalable;
use crate::rules::api::{
    Breach, Check, Confidence, CountAdvice, Culprit, Finding, Findings, Needs, Rule, Stance, Workload,
};

pub const RULE: Rule = Rule {
    id: "volume-shared",
    stance: Stance::ByHarm,
    finds: "two or more replicas on one ReadWriteOnce or ReadWriteOncePod claim, or on the data folder of a database",
    explanation: "A ReadWriteOnce volume attaches to one node. A second pod on another node waits for ever, and a \
        second pod on the same node opens the same files. A ReadWriteOncePod claim admits only one pod. The rule uses \
        the highest count that the workload can reach, such as an autoscaler's maximum.\n\n\
        A second pod counts as breaking on a ReadWriteOncePod claim. It also does, whatever the access mode, if the \
        program needs its data folder to itself, as PostgreSQL does. On any other ReadWriteOnce claim it counts as \
        fragile.\n\n\
        That fragile case passes if the pods must share a node: by nodeName, by a selector or node affinity for one \
        hostname, by required affinity to each other, or because only one Node is eligible. It also passes if the \
        command can see that the PersistentVolume is local, or a file share such as NFS.\n\n\
        A claim template with a volumeName counts as fragile, since only one pod's claim can bind that volume.\n\n\
        If another Deployment or StatefulSet mounts the same claim, the finding is only a guess, since one workload \
        may be about to replace the other. At admission, this is checked when a workload is created, is scaled up from \
        0, or changes its volumes.",
    remedy: "Run 1 replica, or give each pod its own volume through a StatefulSet's volumeClaimTemplates. A \
        ReadWriteMany claim helps only if the program is designed to share its files.",
    repair: None,
    needs: Needs {
        kinds: &[&[&CLAIMS], AUTOSCALERS, &[&ROLLOUTS, &DEPLOYMENTS_IN_FULL, &STATEFUL_SETS]],
        to_refine: &[MEMBERSHIP, &[&NODES]],
        annotations: &[ACKNOWLEDGEMENT],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let (shared, owned) = (Sharing::all_in(workload)?, owned_folder(workload));
    let is_on_data = |sharing: &Sharing| owned.is_some_and(|(claim, _)| claim.name == sharing.claim.named.name);
    let breaks = |sharing: &Sharing| sharing.claim.is_for_one_pod || is_on_data(sharing);
    let sharing = shared.iter().rev().max_by_key(|sharing| (breaks(sharing), sharing.owner().is_some()));
    let finding = match (sharing, owned) {
        (Some(sharing), _) if breaks(sharing) || owned.is_none() => {
            describe(workload, &sharing.claim.to_string(), &harm(sharing), alternative(sharing))
                .map(|finding| sharing.backs(finding.breaking_if(breaks(sharing))))
        }
        (_, Some((claim, program))) => {
            describe(workload, &format!("the claim \"{}\"", claim.name), &two_copies(program), "")
                .map(|finding| finding.breaking_if(true))
        }
        _ => None,
    };
    Ok(finding.or_else(|| on_one_volume(workload)).into_iter().chain(beside_another(workload, &shared)).collect())
}

fn on_one_volume<'a>(workload: &Workload<'_, 'a>) -> Option<Finding<'a>> {
    let (position, volume) = claim::template_with_one_volume(workload.scalable.node())?;
    let volume = format!("the volume \"{volume}\" (spec.volumeClaimTemplates[{position}].spec.volumeName)");
    describe(workload, &volume, "only one of their claims can bind", ", or recreate it without volumeName")
}

fn beside_another<'a>(workload: &Workload<'_, 'a>, shared: &[Sharing<'a>]) -> Option<Finding<'a>> {
    let (own, lookups) = (workload.scalable, workload.lookups);
    if shared.is_empty() || workload.count == Some(0) || !(lookups.sees_manifests() || workload.newly_mounts()) {
        return None;
    }
    let follows_a_pod =
        |pod: Node| !pod.peek("affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution").is_null();
    let (sharing, other) = shared.iter().filter(|sharing| !sharing.is_on_one_node).find_map(|sharing| {
        let is_rival = |other: &Scalable<'a>| {
            let may_meet = follows_a_pod(workload.pods.spec) || follows_a_pod(other.template().get("spec"));
            other.count != Some(0)
                && (sharing.claim.is_for_one_pod || !may_meet)
                && own.workload_ref().is_none_or(|lender| !other.is_named_by(&lender))
        };
        Some((sharing, lookups.others_on_claim(&own, sharing.claim.named.name).into_iter().find(is_rival)?))
    })?;
    let (harm, remedy) = match sharing.claim.is_for_one_pod {
        true => ("only one of them can start", "Give each a claim of its own"),
        false => (
            "one that lands on another node never starts",
            "Give each a claim of its own, use ReadWriteMany, or hold them together by pod affinity",
        ),
    };
    let problem = format!("{own} and {other} both mount {}, so {harm}", sharing.claim);
    let volumes = Culprit::Template(workload.pods.field.path().key("spec").key("volumes"));
    let finding = Finding::fragile(Breach::of("two workloads"), volumes, problem, remedy).at_most(Confidence::Guess);
    Some(finding.resting_on([other.id(), sharing.claim.named.id()]))
}

/// The claim that surely holds the data of a program which must have that folder to itself.
fn owned_folder<'a>(workload: &Workload<'_, 'a>) -> Option<(NamedClaim<'a>, &'a str)> {
    let claims = claim::named_in(&workload.pods);
    // Beside a volume for each pod, a shared one is for something else.
    let has_own_volumes = !workload.scalable.node().peek("spec.volumeClaimTemplates").items().is_empty();
    let members = (!claims.is_empty() && !has_own_volumes).then(|| workload.lookups.members(&workload.scalable))??;
    let mut owners = members.iter().filter(|member| member.program.owns_its_folder());
    owners.find_map(|member| {
        Some((*claims.iter().find(|claim| claim.surely_holds_data_of(member))?, member.program.title))
    })
}

fn two_copies(program: &str) -> String {
    format!("two copies of {program} would use one data folder")
}

fn harm(sharing: &Sharing) -> String {
    match sharing.owner() {
        _ if sharing.claim.is_for_one_pod => "only one of them can start".to_owned(),
        Some(program) if sharing.is_on_one_node => two_copies(program),
        Some(program) => format!("a second {program} never starts, or uses the same data folder"),
        None => "a pod on a second node never starts".to_owned(),
    }
}

fn alternative(sharing: &Sharing) -> &'static str {
    match sharing.writer.and_then(|program| program.writer) {
        Some(Writer::Alone | Writer::OwnsItsFolder) => "",
        Some(Writer::DependsOnDatabase) => ", or use an external database and a ReadWriteMany claim",
        Some(Writer::DependsOnVolume) => ", or use a ReadWriteMany claim",
        None => ", or use ReadWriteMany if the program can share its files",
    }
}

/// `None` where it never has a second pod.
fn describe<'a>(workload: &Workload<'_, 'a>, claim: &str, harm: &str, or_else: &str) -> Option<Finding<'a>> {
    let (peak, scalable) = (Some(workload.peak()).filter(|peak| peak.pods >= 2)?, workload.scalable);
    let replicas = match &peak.driver {
        Some((_, driver)) => format!("{driver} can run {} replicas of {scalable}", peak.pods),
        None => format!("{scalable} has {} replicas", workload.count.unwrap_or(peak.pods)),
    };
    let (remedy, advice) = match peak.driver.as_ref().filter(|(driver, _)| Some(*driver) != workload.autoscaler()) {
        Some((_, rollout)) => (format!("Limit {rollout} to 1 replica{or_else}"), None),
        None => (
            format!("Resolve that and run 1 replica{or_else}"),
            Some(CountAdvice::at_most([1], "Limit it to {} replica").or_else(or_else)),
        ),
    };
    let finding = Finding::fragile(
        Breach::by("claim", peak.pods),
        Culprit::Most,
        format!("{replicas} on {claim}, so {harm}"),
        remedy,
    );
    Some(
        finding
            .advising(advice)
            .waived_by(workload.waiver_for_growth())
            .resting_on(peak.driver.map(|(driver, _)| driver)),
    )
}
