//! The count, or an autoscaler's minimum, must fit on the Nodes and in the quotas.

use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::rules::api::{
    Breach, Check, CountAdvice, Culprit, Finding, Findings, Needs, ROOM, Room, Rule, Stance, Workload, plural,
};
use crate::settings::BoundsKeys;

pub const RULE: Rule = Rule {
    id: "replicas-unschedulable",
    stance: Stance::Warns,
    finds: "a count, or an autoscaler's minimum or paused count, that is more than the eligible Nodes or a \
        ResourceQuota can hold",
    explanation: "The pods that do not fit stay Pending, or are never created. A group that needs a quorum may then \
        never reach it.\n\n\
        Nodes are counted if the pod has required anti-affinity to its own replicas, a hard topology spread, a host \
        port, or an extended resource such as a GPU. A Node is eligible by nodeName, the node selector, required node \
        affinity, taints and cordons. A hard spread counts tainted nodes as empty, unless it has nodeTaintsPolicy: \
        Honor. CPU, memory and other workloads' pods are ignored, and pods with a custom scheduler are skipped. A \
        cluster autoscaler can add Nodes, so this finding is only a guess.\n\n\
        Quotas are checked on a create, and on an update that raises the count or changes the resources. The rule \
        counts as Kubernetes does: pods, requests and limits, with scopes, init containers, sidecars and LimitRange \
        defaults. A quota on CPU or memory refuses every pod with a container that gives no amount for that resource. \
        Other pods' usage comes from the quota's status, and in the command also from the other workloads. A finding \
        that depends on that usage is only a guess.",
    remedy: "Add Nodes, raise the quota, or lower the count.",
    repair: None,
    needs: Needs {
        kinds: &[ROOM, AUTOSCALERS],
        to_refine: &[MEMBERSHIP],
        bounds: BoundsKeys::QUORUM,
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    if workload.count == Some(0) {
        return Ok(Vec::new());
    }
    let rooms =
        [workload.room_on_nodes(false)?, workload.may_ask_for_more().then(|| workload.room_in_quota(false)).flatten()];
    let Some(room) = rooms.into_iter().flatten().min_by_key(Room::pods) else { return Ok(Vec::new()) };
    let (scalable, fitting) = (workload.scalable, room.pods());
    let (count, autoscaler) = match workload.count {
        Some(count) if count > fitting => (count, None),
        _ => {
            let (range, scaler) = (workload.range(), workload.range().autoscaler);
            (range.lowest_running.max(scaler.and_then(|scaler| scaler.paused_at.or(scaler.idle)).unwrap_or(0)), scaler)
        }
    };
    if count <= fitting {
        return Ok(Vec::new());
    }
    let (replicas, grow) = (plural(count, "replica"), room.way_to_grow());
    let problem = match autoscaler {
        Some(scaler) => format!("{scaler} keeps {scalable} at {replicas} or more, but {}", room.describe()),
        None => format!("{scalable} would have {replicas} ({}), but {}", scalable.field(), room.describe()),
    };
    let fewest = if workload.lookups.group(&scalable).vote().is_some() { 3 } else { 1 };
    let fewer = [fitting, fitting - 1].into_iter().filter(|count| *count >= fewest && autoscaler.is_none());
    let finding = Finding::fragile(Breach::by("room", count - fitting), Culprit::Fewest, problem, grow).advising(
        CountAdvice::at_most(fewer, &format!("{grow}, or lower the count to {{}}"))
            .whatever_the_autoscaler()
            .for_this_program(),
    );
    Ok(vec![room.backs(finding).resting_on(autoscaler.map(|scaler| scaler.id()))])
}
