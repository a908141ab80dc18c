//! A rollout should keep a pod running, unless something needs the old ones gone first.

use crate::json::{Path, Read};
use crate::lookup::kinds::claim::CLAIMS;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::election;
use crate::model::strategy::{self, Rolling};
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, READINESS, ROOM, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "rollout-drops-all",
    stance: Stance::Off,
    finds: "a rollout that may stop every pod at once, because of Recreate or maxUnavailable",
    explanation: "Each release then has a gap in which nothing serves, and a bad release leaves nothing running. For \
        an autoscaled workload, the rule uses the autoscaler's minimum.\n\n\
        The rule reports nothing if the old pods must stop first. That holds for a controller that must run alone, for \
        leader-only readiness, for a claim that may attach to only one node, and for a single pod with no known room \
        for a second. A StatefulSet with 1 replica always stops its pod first, and is not reported either.",
    remedy: "Use a rolling update whose maxUnavailable is below the replica count.",
    repair: None,
    needs: Needs {
        kinds: &[AUTOSCALERS],
        to_refine: &[MEMBERSHIP, ROOM, &[&CLAIMS]],
        annotations: &[READINESS, election::ANNOTATION],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let scalable = workload.scalable;
    let (rolling, recreating) = (Rolling::of(&scalable)?, strategy::recreating_field(&scalable));
    let Some(field) = recreating.or(rolling.filter(|rolling| rolling.unavailable(1) > 0).map(|rolling| rolling.field))
    else {
        return Ok(Vec::new());
    };
    let range = workload.range();
    let count = range.lowest_running;
    let keeps_one = rolling.is_some_and(|rolling| rolling.unavailable(count) < count);
    if count <= i64::from(scalable.is_stateful_set()) || keeps_one || must_stop_first(workload, count)? {
        return Ok(Vec::new());
    }
    let pods = if count == 1 { "its only pod".to_owned() } else { format!("all {count} pods") };
    let remedy = match (rolling, count) {
        (None, 1) => "Use a rolling update",
        (None, _) => "Use a rolling update with maxUnavailable: 1",
        (_, 1) => "Set maxUnavailable to 0, and maxSurge to 1",
        _ => "Set maxUnavailable to 1",
    };
    let problem = format!("a rollout of {scalable} may stop {pods} before a new one is ready ({field})");
    let finding = Finding::fragile(Breach::of("gap"), Culprit::Field(Path::dotted(field)), problem, remedy);
    Ok(vec![finding.resting_on(workload.autoscaler())])
}

fn must_stop_first<'a>(workload: &Workload<'_, 'a>, count: i64) -> Read<'a, bool> {
    if workload.must_run_alone()? || workload.is_ready_only_as_leader()? {
        return Ok(true);
    }
    let demands = workload.demands()?;
    let needs_a_node = demands.takes_up_a_node() || demands.avoids_old_pods();
    Ok(count == 1
        && ((needs_a_node && workload.room_on_nodes(true)?.is_none_or(|room| room.pods() < 2))
            || workload.room_in_quota(false).is_some_and(|room| room.pods() < 2)))
}
