//! A count, or an autoscaler's range, must lie within `min`, `max` and `allowed`.

use crate::json::Path;
use crate::k8s::limits::{Limits, Outside};
use crate::model::count_source::End;
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, Culprit, Finding, Findings, Needs, NewCount, Proposal, Repairer, Rule, STATE,
    Scaling, Stage, Stance, under_bounds, with_reason,
};
use crate::settings::{Bounds, BoundsKeys};

const COUNT_KEYS: BoundsKeys = BoundsKeys::LIMITS.and(BoundsKeys::ALLOW_ZERO);

/// How many permitted counts a remedy tries. Of any three in a row, one is odd and above 1.
const NEAREST: usize = 3;

pub const RULE: Rule = Rule {
    id: "replica-bounds",
    stance: Stance::Denies,
    finds: "a count, or an autoscaler's range, outside the bounds that your settings or the catalog give it",
    explanation: "Bounds come from your settings, and for a few control planes from the catalog. They apply to a \
        direct write, to /scale, and to every count that an HPA, a KEDA ScaledObject or a Canary's \
        primaryScalerReplicas can reach. No annotation overrides them.\n\n\
        Some counts may be below the minimum, if the policy can read the object that explains them. A workload may be \
        created at 1 or more if its autoscaler's minimum is within bounds. Flagger may create its primary, and scale \
        its target to 0. A Rollout may scale down the Deployment that it replaces. A workload may run at a \
        ScaledObject's paused or idle count, which is judged on the ScaledObject instead.",
    remedy: "Choose a permitted count, or change the bounds entry that the message names.",
    repair: Some(
        "raises a count to min, unless something suggests that the pods hold state or must run alone: a StatefulSet, a volume \
        that outlives the pod, a known database, Recreate, or election that is off. It never lowers a count, and never edits an \
        autoscaler",
    ),
    needs: Needs { to_refine: STATE, bounds: COUNT_KEYS.and(BoundsKeys::SPREAD), ..Needs::NOTHING },
    checks: &[Check::Count(check_count), Check::Autoscaler(check_spread)],
    repairer: Some(Repairer::Count(Stage::Count, raise)),
};

fn check_count<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let findings = under_bounds(&count.lookups, &count.target, COUNT_KEYS, &|bounds| judge(count, bounds));
    Ok(with_reason(findings, &count.lookups, &count.target, BoundsKeys::LIMITS))
}

fn judge<'a>(count: &Count<'_, 'a>, bounds: &Bounds) -> Vec<Finding<'a>> {
    // From a parked 0, the next count is 1.
    let (low, high) = (count.low.max(i64::from(bounds.allows_zero())), count.high);
    let Some(limits) = bounds.limits.filter(|_| low <= high) else { return Vec::new() };
    let describe = |outside: Outside| {
        let reached = outside.count(low, high);
        let (breach, advice) = match outside {
            Outside::Below { min } => (
                Breach::by("min", min - low),
                CountAdvice::at_least(limits.upwards_from(low).take(NEAREST), "Raise it to {}"),
            ),
            Outside::Above { max } => (
                Breach::by("max", high - max),
                CountAdvice::at_most(limits.downwards_from(high).take(NEAREST), "Lower it to {}"),
            ),
            Outside::Between { gap, distance, .. } if low == high => {
                let counts = limits.upwards_from(low).take(NEAREST).chain(limits.downwards_from(low).take(NEAREST));
                (
                    Breach::by(format!("gap {gap}"), distance),
                    CountAdvice::of(counts.map(|other| count.end_towards(low, other)).collect(), "Use {}"),
                )
            }
            Outside::Between { gap, distance, .. } => {
                (Breach::by(format!("gap {gap}"), distance), CountAdvice::of(Vec::new(), ""))
            }
        };
        let remedy = match advice.counts[..] {
            [] => "Keep to those counts".to_owned(),
            _ => "Resolve that first, or give this object other bounds".to_owned(),
        };
        let culprit = match reached {
            _ if reached < limits.lowest() => Culprit::Fewest,
            _ if reached > limits.highest() => Culprit::Most,
            _ => count.end(reached),
        };
        let problem =
            format!("{}, but {} permits {limits}", count.reaching(reached, "replica", &culprit), source(limits));
        Finding { is_out_of_bounds: limits.entry.is_some(), ..Finding::breaks(breach, culprit, problem, remedy) }
            .advising(advice)
    };
    limits.breaches(low, high).into_iter().map(describe).collect()
}

fn check_spread<'a>(scaling: &Scaling<'_, 'a>) -> Findings<'a> {
    let scaler = scaling.autoscaler;
    let (Some(min), Some(max)) = (scaler.min, scaler.max) else { return Ok(Vec::new()) };
    let findings = under_bounds(&scaling.lookups, &scaling.target, BoundsKeys::SPREAD, &|bounds| {
        let Some(spread) = bounds.min_autoscaler_spread.filter(|spread| max - min < *spread) else { return Vec::new() };
        let finding = Finding::breaks(
            Breach::by("spread", spread - (max - min)),
            Culprit::Field(Path::dotted(scaler.kind.max_field())),
            format!("{scaler} runs from {min} to {max}, but minAutoscalerSpread asks for a gap of {spread}"),
            "Move both ends of the range, or give this object other bounds",
        );
        // The next count but one is for members that vote.
        let wider = [
            (End::High, min + spread),
            (End::High, min + spread + 1),
            (End::Low, max - spread),
            (End::Low, max - spread - 1),
        ];
        let advice = CountAdvice::of(wider.into_iter().filter(|(_, count)| *count >= 1).collect(), "");
        vec![Finding { is_out_of_bounds: true, ..finding }.advising(advice)]
    });
    Ok(with_reason(findings, &scaling.lookups, &scaling.target, BoundsKeys::SPREAD))
}

fn raise(count: &Count) -> Proposal<NewCount> {
    let bounds = count.lookups.settled_bounds(&count.target, COUNT_KEYS).ok_or("it is open which bounds apply")?;
    let limits = bounds.limits.filter(|limits| Some(count.low) < limits.min).ok_or("only a count below min is")?;
    Ok(NewCount { count: limits.lowest(), limit: format!("the least that {} permits", source(limits)) })
}

fn source(limits: &Limits) -> String {
    limits.entry.map_or_else(|| "its kind".to_owned(), |index| format!("bounds[{index}] in the policy's settings"))
}
