//! A rollout that may stop no old pod must have room for a new one.

use crate::json::Path;
use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::webhook::WEBHOOKS;
use crate::model::strategy::{self, Rolling};
use crate::rules::api::{
    Breach, Check, Culprit, Finding, Findings, Needs, ROOM, Room, Rule, SURGE_ROOM, Stance, Workload,
};

pub const RULE: Rule = Rule {
    id: "rollout-no-room",
    stance: Stance::Warns,
    finds: "a rollout that may stop no old pod, but has no host port, extended resource, quota or place in a hard \
        spread for an extra pod",
    explanation: "maxUnavailable rounds down. So at up to 3 replicas, the default lets no old pod stop until an extra \
        pod is ready. If the extra pod cannot start, the rollout waits for ever, and the old version keeps running.\n\n\
        An Argo Rollout that is blue-green, or that routes traffic, needs room for twice its count.\n\n\
        The rule counts the room on Nodes and in ResourceQuotas, as replicas-unschedulable does. A host port on a pod \
        that is pinned to one node is reported even if the policy cannot read Nodes. If an autoscaled workload omits \
        its count, the rule uses the autoscaler's minimum.",
    remedy: "Make room for one more pod, or let an old pod stop first: use maxUnavailable: 1, or Recreate for a single \
        replica.",
    repair: None,
    needs: Needs { kinds: &[ROOM, AUTOSCALERS], to_refine: &[WEBHOOKS], ..Needs::NOTHING },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let scalable = workload.scalable;
    let Some(rolling) = Rolling::of(&scalable)?.filter(|rolling| rolling.unavailable(1) == 0) else {
        return Ok(Vec::new());
    };
    let count = workload.resting_count();
    if count == 0 || rolling.unavailable(count) > 0 {
        return Ok(Vec::new());
    }
    // With less room than that, the count itself is the fault.
    let is_full = |room: &Room| rolling.too_little_room(count).contains(&room.pods());
    let demands = workload.demands()?;
    let on_nodes =
        if demands.takes_up_a_node() || demands.must_spread() { workload.room_on_nodes(true)? } else { None };
    let on_nodes = on_nodes.filter(|room| is_full(room) && !room.is_for_anti_affinity());
    // An update that asks no more of a quota is not weighed for its count, though the quota may be exceeded already.
    let stalls = |room: &Room| {
        is_full(room) || (room.pods() < count && workload.is_rolling_out() && !workload.may_ask_for_more())
    };
    let Some(room) = on_nodes.or_else(|| workload.room_in_quota(true).filter(stalls)) else { return Ok(Vec::new()) };
    let or_else = match count {
        _ if room.pods() < count => "",
        _ if !strategy::can_stop_surging(&scalable) && (count == 1 || !rolling.is_tunable) => "",
        1 if workload.pod_webhook().is_some() => "",
        1 => ", or set spec.strategy to Recreate",
        _ => ", or set maxUnavailable to 1",
    };
    let finding = Finding::fragile(
        Breach::of(SURGE_ROOM),
        Culprit::Field(Path::dotted(rolling.field)),
        format!(
            "a rollout of {scalable} never finishes: it may stop no old pod before {} ready, but {}",
            if rolling.is_tunable { "an extra one is" } else { "the new ones are" },
            room.describe()
        ),
        format!("{}{or_else}", room.way_to_grow()),
    );
    Ok(vec![room.backs(finding)])
}
