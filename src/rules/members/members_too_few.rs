//! The lowest count must be enough for what the configuration asks.

use crate::catalog::{Among, Effect};
use crate::lookup::{AUTOSCALERS, MEMBERSHIP, Shortfall};
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::pool::Pool;
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, CountChange, Culprit, Finding, Findings, Needs, Rule, Stance, Waiver, plural,
};

pub const RULE: Rule = Rule {
    id: "members-too-few",
    stance: Stance::ByHarm,
    finds: "fewer pods than a replication factor, a write quorum, a number of synchronous copies or a cluster mode \
        needs",
    explanation: "Such a program starts and looks healthy, and then refuses its work. Kafka cannot create its offsets \
        topic, or PostgreSQL waits for a standby that does not exist. A ring of ingesters rejects every write unless \
        it has half its replication factor, plus one.\n\n\
        This counts as breaking if writes fail, and as fragile if writes still succeed with fewer copies than the \
        factor. A setting that makes a write wait for every copy gets a warning at any count, since no pod can then \
        restart. Examples are a ring's factor of 2, and a min.insync.replicas as high as the factor.\n\n\
        The rule uses the lowest non-zero count that the workload can reach. It adds the pods of other workloads or \
        pools in the same cluster, such as a ring's other zones. On a create, the finding is only a guess if an object \
        created later could supply the missing pods.\n\n\
        Some programs can start with few pods but cannot shrink to that count, since the data has nowhere to go. For \
        those, only the decrease is reported.",
    remedy: "Run as many replicas as the message asks for, or lower the setting.",
    repair: None,
    needs: Needs { kinds: &[MEMBERSHIP, AUTOSCALERS], annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::Count(check), Check::CountChange(check_decrease)],
    repairer: None,
};

fn check<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let (group, pods) = (count.group(), count.low.max(1).min(count.high));
    let mut unmet = if group.is_parked_at(pods) { Vec::new() } else { group.shortfalls(pods) };
    unmet.retain(|shortfall| shortfall.is_own_to_report && !shortfall.need.entry.is_only_on_decrease);
    let Some(gravest) = gravest(&unmet) else { return Ok(Vec::from_iter(without_a_spare_copy(count))) };
    let reached = match gravest.counts_own {
        true => count.reaching(pods, "replica", &Culprit::Fewest) + &beside(gravest),
        false => format!(
            "{} \"{}\" would have {}",
            count.target.kind.name,
            count.target.name,
            plural(gravest.elsewhere, members(gravest.need.entry.among))
        ),
    };
    let finding = describe(count.target.place.pool.unit.unwrap_or("replica"), reached, gravest, pods, &unmet)
        .curable_by_sibling(gravest.is_open);
    Ok(vec![finding.resting_on([count.target.id()])])
}

/// However many pods there are, one that stops is then one too many.
fn without_a_spare_copy<'a>(count: &Count<'_, 'a>) -> Option<Finding<'a>> {
    let (need, files) = (count.high > 0).then(|| count.group().need_of_every_copy())??;
    let ((name, value), copies) = (need.setting?, need.pods);
    let problem = format!(
        "in {}, {name} of {value} needs all {copies} copies of a write, so while any one pod is down, {}",
        count.target, need.entry.effect.text
    );
    let finding =
        Finding::fragile(Breach::of("spare"), Culprit::Fewest, problem, "Keep 3 copies, of which 2 are enough");
    Some(Finding { is_common: true, ..finding }.resting_on(files).resting_on([count.target.id()]))
}

/// Data that has fewer pods than copies from the start is only short of them. Data that has enough cannot be moved off.
fn check_decrease<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let (before, afterwards) = (change.before(), change.afterwards());
    // The pools that are left to count are in other objects, which this write does not bring before the policy.
    let leaves_siblings = change.removal.is_some() && before.own.place.group.siblings.is_some();
    let has_such_needs = before.own.place.group.needs.iter().any(|need| need.is_only_on_decrease)
        || before.own.is_workload()
        || leaves_siblings;
    let from = change.from.filter(|from| {
        *from > change.to && has_such_needs && (change.removal.is_some() || !before.is_parked_at(change.to))
    });
    let Some((from, (after, pods))) = from.zip(afterwards) else { return Ok(Vec::new()) };
    let mut unmet = after.shortfalls(pods);
    let own = Pool::by_entry(before.own);
    unmet.retain(|Shortfall { need, .. }| {
        (need.entry.is_only_on_decrease || leaves_siblings) && (own.of.is_workload() || own.counts_towards(need.entry))
    });
    if !unmet.is_empty() {
        let earlier = before.shortfalls(from);
        let was_as_short = |now: &Shortfall, old: &Shortfall| {
            std::ptr::eq(old.need.entry, now.need.entry) && old.pods(from) <= now.pods(pods)
        };
        unmet.retain(|now| !earlier.iter().any(|old| was_as_short(now, old)));
    }
    let finding = gravest(&unmet).map(|gravest| {
        let finding = describe(
            change.target.place.pool.unit.unwrap_or("replica"),
            change.going(from, change.to) + &beside(gravest),
            gravest,
            pods,
            &unmet,
        );
        Finding {
            remedy: if change.removal.is_some() { "Keep it as it is".to_owned() } else { format!("Keep it at {from}") },
            count_advice: finding.count_advice.filter(|_| change.removal.is_none()),
            ..finding
        }
    });
    Ok(Vec::from_iter(finding))
}

fn gravest<'s, 'a>(unmet: &'s [Shortfall<'a>]) -> Option<&'s Shortfall<'a>> {
    unmet.iter().rev().max_by_key(|Shortfall { need, .. }| (need.confidence, need.entry.effect.harm, need.pods))
}

fn beside(shortfall: &Shortfall) -> String {
    if shortfall.elsewhere > 0 { format!(" beside {} elsewhere", shortfall.elsewhere) } else { String::new() }
}

fn members(among: Among) -> &'static str {
    match among {
        Among::Voters => "voting member",
        Among::Data => "data-holding member",
        Among::All | Among::Pool(_) => "member",
    }
}

/// One finding speaks for all the needs: that of the gravest.
fn describe<'a>(
    unit: &str,
    reached: String,
    gravest: &Shortfall<'a>,
    pods: i64,
    unmet: &[Shortfall<'a>],
) -> Finding<'a> {
    let (need, Effect { harm, text }) = (&gravest.need, gravest.need.entry.effect);
    let (asker, or_else) = match &need.setting {
        Some((name, value)) => (format!("{name} of {value}"), ", or lower that setting"),
        None => (gravest.title.to_owned(), ""),
    };
    let problem = format!("{reached}, but {asker} needs {}, so {text}", need.pods);
    let among = if let Among::Pool(name) = need.entry.among { name } else { members(need.entry.among) };
    // The limit names the harm, so that a fault which was only fragile excuses none that breaks.
    let breach = Breach::by(format!("{} {among} {}", gravest.title, harm.name()), need.pods - gravest.pods(pods));
    let remedy = if gravest.counts_own {
        format!("Resolve that first{or_else}")
    } else {
        format!("Run at least {}{or_else}", need.pods)
    };
    let as_sure = unmet.iter().filter(|other| other.counts_own && other.need.confidence == need.confidence);
    let enough = as_sure.map(|other| other.need.pods - other.elsewhere).max().filter(|_| gravest.counts_own);
    let advice = enough.map(|enough| {
        CountAdvice::at_least(
            (enough..=enough + 1).take(enough as usize),
            &format!("Run {{}} {unit}{}", if enough == 1 { "" } else { "s" }),
        )
        .for_this_program()
        .or_else(or_else)
    });
    let finding =
        Finding::new(harm, breach, Culprit::Fewest, problem, &remedy).advising(advice).waived_by(Waiver::AnyStep);
    finding.at_most(need.confidence).resting_on(gravest.rests_on.iter().copied()).of_group()
}
