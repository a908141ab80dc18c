//! A rolling update must be able to finish.

use crate::json::Path;
use crate::lookup::kinds::node::NODES;
use crate::lookup::kinds::webhook::WEBHOOKS;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::election;
use crate::model::members::Member;
use crate::model::scalable::POD_MANAGEMENT_POLICY as POLICY;
use crate::model::strategy::Rolling;
use crate::rules::api::{
    Breach, Check, Confidence, Culprit, Finding, Findings, Needs, READINESS, Rule, SURGE_ROOM, Stance, Workload,
};

pub const RULE: Rule = Rule {
    id: "rollout-deadlock",
    stance: Stance::ByHarm,
    finds: "a rollout or a start that waits for ever, because a new pod cannot become ready until an old pod stops or \
        its peers start",
    explanation: "In some programs only the leader is ever ready. A new pod cannot become ready while the old pod \
        holds the lease, and the rollout will not stop the old pod until a new pod is ready. The catalog knows this of \
        some programs, such as Flux's source-controller and Vault, and there it counts as fragile. For other programs, \
        annotate the pod template replica-guard/readiness: leader-only. It then counts as breaking.\n\n\
        Some clustered programs become ready only once most of their pods are up, but OrderedReady waits for each pod \
        before it starts the next. That counts as fragile. If the first pod can start a new cluster alone, only a \
        restart of all pods may hang, and the finding is only a guess.\n\n\
        Pods with required anti-affinity to each other stall a rollout if no node is free for the extra pod. \
        maxUnavailable rounds down, so the default of 25% stops no old pod at up to 3 replicas. This depends on the \
        cluster's size, so the finding is a guess. It is reported if no Node is spare or, if Nodes cannot be read, at \
        2 or more replicas.",
    remedy: "For leader-only readiness, use Recreate or maxUnavailable: 100%, or OnDelete on a StatefulSet. A \
        StatefulSet also needs podManagementPolicy: Parallel, which can only be set when it is created. For \
        anti-affinity, use maxUnavailable: 1.",
    repair: None,
    needs: Needs {
        kinds: &[AUTOSCALERS, MEMBERSHIP],
        to_refine: &[&[&NODES], WEBHOOKS],
        annotations: &[READINESS, election::ANNOTATION],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let rolling = Rolling::of(&workload.scalable)?;
    let members = workload.lookups.members(&workload.scalable);
    let members = members.as_deref().unwrap_or_default();
    if let Some(finding) = members.iter().find_map(|member| waits_for_peers(workload, member)) {
        return Ok(vec![finding]);
    }
    let Some(rolling) = rolling else { return Ok(Vec::new()) };
    if workload.is_ready_only_as_leader()? {
        return Ok(Vec::from_iter(waits_for_the_lease(workload, rolling)));
    }
    if workload.demands()?.avoids_old_pods() { waits_for_a_node(workload, rolling) } else { Ok(Vec::new()) }
}

/// Whatever the update strategy, OrderedReady starts no pod until the one before it is ready.
fn waits_for_peers<'a>(workload: &Workload<'_, 'a>, member: &Member<'a>) -> Option<Finding<'a>> {
    let (scalable, confidence) = (workload.scalable, member.waits_for_peers?);
    if !scalable.waits_for_each_pod() {
        return None;
    }
    let (_, autoscaler) = workload.several()?;
    let when = if confidence == Confidence::Guess { "may not be ready after a full restart" } else { "is not ready" };
    let problem = format!(
        "the first pod of {scalable} {when} until more of {} is up, and OrderedReady starts no others until it is ({POLICY})",
        member.program.title
    );
    let remedy = "Set it to Parallel; an existing StatefulSet must be recreated, with --cascade=orphan";
    let finding = Finding::fragile(Breach::of("peers"), Culprit::Field(Path::dotted(POLICY)), problem, remedy);
    Some(finding.at_most(confidence).resting_on(autoscaler).resting_on(member.rests_on.iter().copied()))
}

fn waits_for_the_lease<'a>(workload: &Workload<'_, 'a>, rolling: Rolling) -> Option<Finding<'a>> {
    let (scalable, count) = (workload.scalable, workload.range().highest);
    let (field, unavailable) = (rolling.field, rolling.unavailable(count));
    if unavailable >= count {
        return None;
    }
    let problem = format!(
        "only the leader of {scalable} is ever ready, so a rollout never finishes: {} ({field})",
        rolling.arithmetic(count)
    );
    let remedy = match () {
        () if scalable.is_stateful_set() => "Use the OnDelete strategy, with podManagementPolicy: Parallel",
        () if workload.pod_webhook().is_some() => {
            "Exempt its own pods from the webhook that it serves, then set it to 100%"
        }
        () if rolling.is_tunable => "Set it to 100%",
        () => "Use a Deployment with Recreate",
    };
    let holds_at_own_count = workload.count.is_some_and(|own| rolling.unavailable(own) < own);
    let breach = Breach::by("readiness", count - unavailable);
    let finding = Finding::fragile(breach, Culprit::Field(Path::dotted(field)), problem, remedy);
    Some(
        finding
            .breaking_if(workload.is_annotated_leader_only())
            .resting_on(workload.autoscaler().filter(|_| !holds_at_own_count)),
    )
}

fn waits_for_a_node<'a>(workload: &Workload<'_, 'a>, rolling: Rolling) -> Findings<'a> {
    let count = workload.resting_count();
    if count == 0 || rolling.unavailable(count) > 0 {
        return Ok(Vec::new());
    }
    let room = workload.room_on_nodes(true)?;
    let when = match room {
        Some(room) if rolling.too_little_room(count).contains(&room.pods()) => "with no node spare",
        // Nearly every cluster has a second node.
        None if count > 1 => "unless a node is spare",
        _ => return Ok(Vec::new()),
    };
    let (scalable, field) = (workload.scalable, rolling.field);
    let problem = format!(
        "the pods of {scalable} must avoid each other, so a rollout stalls {when}: {} ({field})",
        rolling.arithmetic(count)
    );
    let remedy = match rolling.is_tunable {
        true if count == 1 && workload.pod_webhook().is_some() => {
            "Give the term matchLabelKeys: [\"pod-template-hash\"]"
        }
        true => "Set it to 1",
        false => "Give the term matchLabelKeys: [\"rollouts-pod-template-hash\"]",
    };
    let finding = Finding::fragile(Breach::of(SURGE_ROOM), Culprit::Field(Path::dotted(field)), problem, remedy);
    let finding = finding.at_most(Confidence::Guess).fallback();
    Ok(vec![match room {
        Some(room) => room.backs(finding),
        None => finding,
    }])
}
