//! A steep decrease needs an annotation that names exactly that step.

use std::cell::LazyCell;

use crate::catalog::{Decrease, Effect, Role};
use crate::json::Path;
use crate::lookup::{MEMBERSHIP, Vote};
use crate::model::acknowledgement::{ACKNOWLEDGEMENT, Step};
use crate::model::confidence::Confidence;
use crate::rules::api::{
    Breach, Check, Count, CountChange, Culprit, Finding, Findings, Harm, Needs, Rule, Stance, under_bounds, with_reason,
};
use crate::settings::{Bounds, BoundsKeys};

const KEYS: BoundsKeys = BoundsKeys::ALLOW_ZERO.and(BoundsKeys::ACKNOWLEDGE_BELOW);
const THRESHOLD: &str = "threshold";

pub const RULE: Rule = Rule {
    id: "scale-down-unacknowledged",
    stance: Stance::ByHarm,
    finds: "a scale-down that costs a control plane or a voting group its quorum, loses data, or ends below \
        acknowledgeBelow",
    explanation: "A program such as etcd still counts a stopped member until that member is removed. So a scale-down \
        that keeps half of the voters or fewer counts as breaking: 3 to 1, 6 to 3, 2 to 1. The finding is only a guess \
        if stopped members leave the cluster by themselves, as Galera's do. It is also a guess if ZooKeeper's \
        remaining servers restart at once with the shorter server list, or if Elasticsearch keeps exactly half.\n\n\
        A sharded store such as Cassandra loses data if one step removes as many pods as there are copies of the data. \
        If the manifest does not show the number of copies, the finding is a guess. Changing a StatefulSet's \
        spec.ordinals.start also removes pods, and is judged as a scale-down to the pods that keep their ordinals.\n\n\
        A custom resource is judged by what its operator does. If the operator removes members safely, a decrease of \
        any size passes, as long as a voter is left. If the operator just stops pods, the limits above on voters and \
        copies apply, with votes added up over the pools. For a control plane, or an operator whose behaviour is \
        unknown, a step counts as breaking if it keeps less than half. So 3 to 1 is denied, but 3 to 2 and then 2 to 1 \
        pass. To stop that too, on any kind, set acknowledgeBelow in bounds.\n\n\
        Scaling a voting program from the catalog to 0 only gets a warning if its claims stay. It counts as fragile if \
        the pods have no claims, and as breaking if the StatefulSet deletes them. If your settings or the kind say \
        that the members vote, 0 needs allowZero or the annotation below. On any kind, falling to 0 because the field \
        was removed counts as breaking.\n\n\
        The annotation replica-guard/acknowledge-scale-down permits one exact step, or one for each pool, as in \
        \"masters: 3->1, data: 6->3\". An operator's own switch for unsafe counts also permits the step. A leftover \
        annotation would permit the same step again, so returning to the old count gets a warning. On /scale, the \
        annotation is read from the scaled object, and counts as missing if the policy cannot read that object.\n\n\
        The HPA controller is never denied. So if you lower minReplicas from 3 to 1, that write is judged as a \
        scale-down from the current count to 1. The same goes for a lower maximum, and for KEDA's idle, paused and \
        fallback counts. The annotation can then be on the autoscaler or the workload, and its step may start at the \
        old minimum. A range that allows a harmful step only after scaling up gets a warning.",
    remedy: "If the step is intended, annotate the object replica-guard/acknowledge-scale-down: \"3->1\", with your \
        own numbers. Remove the annotation afterwards.",
    repair: None,
    needs: Needs {
        kinds: &[MEMBERSHIP],
        annotations: &[ACKNOWLEDGEMENT],
        bounds: KEYS.and(BoundsKeys::QUORUM),
        ..Needs::NOTHING
    },
    checks: &[Check::CountChange(check), Check::Count(check_range)],
    repairer: None,
};

fn check<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let Some(shift) = change.as_shift() else { return check_step(change) };
    let blame = |finding| Finding { culprit: Culprit::Field(shift.field()), ..finding };
    Ok(check_step(&shift)?.into_iter().map(blame).collect())
}

/// The autoscaler's own steps always pass, so one that it can make only after growing is told of here.
fn check_range<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let (low, high) = (count.low.max(1), count.high);
    if low >= high {
        return Ok(Vec::new());
    }
    let (group, target) = (count.group(), count.lookups.in_full(&count.target));
    let (vote, copies) = (group.may_vote().then(|| group.vote()).flatten(), group.copies(None));
    let loss = |from: i64| match (&vote, &copies) {
        (Some(vote), _) if vote.loses_majority(from, low, (0, 0)) => Some("the members that are left have no majority"),
        (_, Some(copies)) if from - low >= copies.pods => Some(copies.entry.effect.text),
        _ => None,
    };
    // From the present count it is a step, and is judged as one.
    let is_a_step = target.count.filter(|_| target.is_written()).and_then(loss).is_some();
    let Some(loss) = loss(high).filter(|_| !is_a_step) else { return Ok(Vec::new()) };
    let problem = format!("{} from {high} at once, so {loss}", count.reaching(low, "replica", &Culprit::Fewest));
    let remedy = "Give it a fixed count, and change that one member at a time";
    let finding = Finding::fragile(Breach::by("range", high - low), Culprit::Fewest, problem, remedy);
    Ok(vec![Finding { is_common: true, ..finding }.resting_on([target.id()])])
}

fn check_step<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let (target, to) = (change.target, change.to);
    let Some(from) = change.from else { return Ok(Vec::new()) };
    if to >= from {
        let leftover = Step::acknowledged_on(target.node(), &target).filter(|step| from < to && to == step.from);
        return Ok(Vec::from_iter(leftover.map(|Step { from, to }| {
            let problem =
                format!("{target} is back at {from}, where {} would permit {from}->{to} again", ACKNOWLEDGEMENT.key);
            let annotation = Culprit::Field(Path::annotation(ACKNOWLEDGEMENT.key));
            Finding::notice(Breach::of("leftover"), annotation, problem, "Remove the annotation")
        })));
    }
    let vote = LazyCell::new(|| change.vote());
    let findings = under_bounds(&change.lookups, &target, KEYS, &|bounds| {
        // A range that reaches 0 passes through its lowest running count, which is worse than being parked.
        let running = Some(change.lowest_running).filter(|running| (1..from).contains(running) && *running != to);
        let ends =
            Some(to).filter(|to| *to > 0 || !bounds.allows_zero() || !is_parking(change)).into_iter().chain(running);
        let found = ends.filter_map(|to| judge(change, Step { from, to }, bounds, &|| vote.as_ref()));
        Vec::from_iter(found.max_by_key(Finding::severity))
    });
    let is_by_threshold = findings.iter().any(|finding| finding.limit() == THRESHOLD);
    Ok(if is_by_threshold {
        with_reason(findings, &change.lookups, &target, BoundsKeys::ACKNOWLEDGE_BELOW)
    } else {
        findings
    })
}

/// Whether a step to 0 would only stop the pods, on purpose.
fn is_parking(change: &CountChange) -> bool {
    !change.drops_the_field() && change.removal.is_none() && !change.is_shift
}

fn judge<'v, 'a: 'v>(
    change: &CountChange<'_, 'a>,
    step @ Step { from, to }: Step,
    bounds: &Bounds,
    vote: &dyn Fn() -> Option<&'v Vote<'a>>,
) -> Option<Finding<'a>> {
    let named = Step { from: change.from_at_rest.filter(|at_rest| *at_rest > to).unwrap_or(from), to };
    let covers =
        |given: Step| [step, named].iter().any(|one| one.from == given.from && [to, change.to].contains(&given.to));
    if change.is_acknowledged(&covers) {
        return None;
    }
    let acknowledge = change.way_through(named);
    let plain = |reason: &str| {
        let problem = format!("{}, {reason}", change.going(from, to));
        Finding::breaks(
            Breach::by("step", from - to),
            Culprit::Fewest,
            problem,
            format!("If that is intended, {acknowledge}"),
        )
    };
    let is_steep = to * 2 < from;
    let loss = match change.target.kind.role {
        _ if to == 0 && change.drops_the_field() => Some(plain("because the field is left out")),
        Role::ControlPlane => is_steep.then(|| plain("keeping less than half its members")),
        _ if to * 2 > from
            && !change.before().is_known_to_vote()
            && !change.lookups.group(&change.target).is_known_to_vote() =>
        {
            None
        }
        _ => vote().and_then(|vote| {
            let moved = change.votes_moved_elsewhere();
            let is_workload = change.target.is_workload();
            let stops = to == 0 && (is_workload || vote.total(0) - moved.0 + moved.1 == 0);
            let finding = match vote.title {
                Some(title) if stops && !vote.is_stated && is_workload && !change.is_shift => {
                    parked(change, from, title, &acknowledge)
                }
                _ if stops && !vote.is_stated && matches!(vote.decrease, Decrease::Orderly | Decrease::Refused) => {
                    plain("which leaves no member that votes").breaking_if(false)
                }
                _ if !stops && !vote.loses_majority(from, to, moved) => return None,
                Some(title) => of_program(change, step, title, vote, &acknowledge),
                None if is_steep => plain("keeping less than half its members"),
                None => plain("keeping only half its members, which is no majority"),
            };
            Some(finding.given(vote).curable_by_sibling(false))
        }),
    };
    let object = change.removal.map(|removal| removal.object);
    let keeps_data = change.removal.and_then(|removal| removal.recast).is_some_and(|pool| pool.holds_data);
    // What was written before the factor was raised has the old number of copies.
    let copies = change.lookups.group(&change.target).copies(object).filter(|copies| {
        !keeps_data
            && (to > 0 || !change.target.is_workload() || change.is_shift)
            && (to == 0
                || from - to >= change.before().copies(None).map_or(copies.pods, |old| old.pods.min(copies.pods)))
    });
    let lost_data = copies.map(|copies| {
        let Effect { harm, text } = copies.entry.effect;
        let members = change.before().members();
        let program = members.iter().map(|member| member.program).find(|program| program.copies.is_some());
        let finding = Finding { harm, ..plain(&format!("so {text}")) }.at_most(copies.confidence);
        match program.map(|program| if program.draining.is_empty() { "move its data off" } else { program.draining }) {
            Some(draining) => Finding { remedy: one_by_one(change, step, draining, &acknowledge), ..finding },
            None => finding,
        }
    });
    let loss = lost_data.into_iter().chain(loss).max_by_key(Finding::severity);
    match bounds
        .acknowledge_below
        .filter(|threshold| to < *threshold && change.removal.is_none_or(|removal| removal.recast.is_none()))
    {
        Some(threshold) if loss.as_ref().is_none_or(|loss| !loss.can_deny() || loss.harm < Harm::Breaks) => {
            Some(Finding {
                breaches: vec![Breach::by(THRESHOLD, from - to)],
                ..plain(&format!("under acknowledgeBelow: {threshold}"))
            })
        }
        _ => loss,
    }
}

fn parked<'a>(change: &CountChange<'_, 'a>, from: i64, title: &str, acknowledge: &str) -> Finding<'a> {
    let spec = change.target.node().get("spec");
    let has_templates = !spec.get("volumeClaimTemplates").items().is_empty();
    let mut volumes = change.target.template().peek("spec.volumes").items().iter();
    let has_lasting_volume =
        volumes.any(|one| ["persistentVolumeClaim", "hostPath"].iter().any(|key| !one.get(key).is_null()));
    let deletes_claims = spec.peek("persistentVolumeClaimRetentionPolicy.whenScaled").as_str() == Some("Delete");
    let intended = format!("If that is intended, {acknowledge}");
    let (harm, data, remedy) = match has_templates {
        true if deletes_claims => (
            Harm::Breaks,
            ", and deletes their claims",
            format!("Set spec.persistentVolumeClaimRetentionPolicy.whenScaled to Retain first. {intended}"),
        ),
        false if !has_lasting_volume => (Harm::Fragile, ", and they have no claims to keep their data", intended),
        _ => (Harm::Notice, "", format!("Their data stays; wake it at {from} again")),
    };
    let problem = format!("{}, which stops every member of {title}{data}", change.going(from, 0));
    Finding::new(harm, Breach::by("step", from), Culprit::Fewest, problem, &remedy)
}

fn of_program<'a>(
    change: &CountChange<'_, 'a>,
    step @ Step { from, to }: Step,
    title: &str,
    vote: &Vote,
    acknowledge: &str,
) -> Finding<'a> {
    let leaves_cleanly = vote.decrease == Decrease::LeavesCleanly;
    let is_relisted = !vote.is_stated && restarts_with_list_of(change, to);
    let is_a_toss_up = !vote.is_stated && vote.leaves_one_out && vote.total(to) * 2 == vote.total(from);
    let harm = match to {
        0 if vote.total(0) == 0 => "stops them all",
        _ if is_a_toss_up => "can lose the quorum",
        _ if is_relisted => "loses the quorum until the rest have restarted, and can lose the latest writes",
        _ if leaves_cleanly => "keeps the quorum only if each leaves cleanly",
        _ => "loses the quorum",
    };
    let problem = match change.removal.is_some() || change.is_shift {
        true => format!("{}, which {harm}", change.going(from, to)),
        false => format!(
            "{} runs {title}, whose members vote. Going from {from} to {to} {harm} ({})",
            change.target,
            change.field()
        ),
    };
    let remedy = match (vote.removal, change.before().fixed().map(|effect| effect.text)) {
        _ if !vote.after_removal.is_empty() && vote.total(to) > 0 => {
            format!("If that is intended, {acknowledge}; once they have gone, {}", vote.after_removal)
        }
        (removal, _) if removal.is_empty() || is_relisted || vote.total(to) == 0 => {
            format!("If that is intended, {acknowledge}")
        }
        (_, Some(reason)) => format!("Keep it at {from}, as {reason}. To go ahead anyway, {acknowledge}"),
        (removal, None) => one_by_one(change, step, removal, acknowledge),
    };
    Finding::breaks(Breach::by("step", from - to), Culprit::Fewest, problem, remedy)
        .at_most(vote.confidence_in_a_loss())
        .at_most(Confidence::certain_if(!is_relisted && !is_a_toss_up))
}

/// Whether the pods that are left restart at once, with a list of `to` voters that is all they know of their members.
fn restarts_with_list_of(change: &CountChange, to: i64) -> bool {
    let (target, list) = (change.target, change.lookups.group(&change.target).voters_list());
    list.is_some_and(|list| list.is_membership && list.pods == to)
        && !target.waits_for_each_pod()
        && target.node().peek("spec.updateStrategy.type").as_str() != Some("OnDelete")
        && target.node().peek("spec.updateStrategy.rollingUpdate.partition").as_number().unwrap_or(0.0) == 0.0
        && target.template() != change.before().own.template()
}

/// A member that has been removed is seldom ready, and under OrderedReady two such pods each wait for the other to go.
fn one_by_one(change: &CountChange, Step { from, to }: Step, removal: &str, acknowledge: &str) -> String {
    let is_blocked = from - to > 1 && change.target.waits_for_each_pod();
    let last = if is_blocked { ", and delete any surplus pod" } else { "" };
    format!("For each that goes, {removal}; then {acknowledge}{last}")
}
