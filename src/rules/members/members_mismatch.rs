//! A setting that repeats the count must agree with it.

use crate::catalog::Form;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::members::{Member, RepeatedCount};
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, Culprit, Finding, Findings, Needs, Rule, StaleList, Stance, Waiver,
};

pub const RULE: Rule = Rule {
    id: "members-mismatch",
    stance: Stance::ByHarm,
    finds: "a member list, an expected cluster size, a shard count or a host range that disagrees with the replica \
        count",
    explanation: "Many clustered programs repeat their size or their members in a flag, a variable or a file. A chart \
        keeps that setting in step with the count, but kubectl scale and autoscalers change only the count. In a list, \
        only entries that name the StatefulSet's own pods are counted. A list of seed nodes is not compared.\n\n\
        Having too many pods counts as breaking if the extra pod exits or keeps separate data. Having too few counts \
        as breaking if they are not a majority of the list. Any other mismatch counts as fragile.\n\n\
        Some settings, such as etcd's --initial-cluster, are read only at the first start, and may rightly be out of \
        date later. If such a setting lists too few members, the finding is certain only when an update raises a \
        non-zero count, since a create may be a restore onto old data. If it lists too many, the finding is only a \
        guess, and is reported only on a create or a decrease.",
    remedy: "Change the count and the setting together, usually through the chart's values. Add or remove each member \
        by the program's own procedure. A MinIO pool and a static KRaft quorum cannot be resized, so keep their count.",
    repair: None,
    needs: Needs { kinds: &[MEMBERSHIP], to_refine: &[AUTOSCALERS], annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::Count(check)],
    repairer: None,
};

fn check<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let Some(members) = (count.high > 0).then(|| count.group().members()) else { return Ok(Vec::new()) };
    let judge = |member: &Member<'a>| {
        let finding = member
            .repeats
            .iter()
            .find_map(|repeat| too_many(count, member, repeat).or_else(|| too_few(count, member, repeat)))?;
        Some(
            finding
                .waived_by(Waiver::AnyStep)
                .resting_on(member.rests_on.iter().copied())
                .resting_on([count.target.id()]),
        )
    };
    Ok(members.iter().filter_map(|member| judge(member)).collect())
}

fn too_many<'a>(count: &Count<'_, 'a>, member: &Member<'a>, repeat: &RepeatedCount) -> Option<Finding<'a>> {
    let left_out = count.high - repeat.among(count.high);
    let effect = repeat.entry.if_more.filter(|_| left_out > 0)?;
    let remedy = match (repeat.entry.fixed, repeat.entry.form, member.vote) {
        (Some(reason), ..) => keep(repeat, reason.text),
        (_, Form::One(_), _) => "Resolve that, and run 1 replica".to_owned(),
        _ if !member.program.addition.is_empty() => member.program.addition.to_owned(),
        (.., Some(_)) => format!("Add each member to {} and to that setting first", member.program.title),
        _ => "Change the two together".to_owned(),
    };
    let problem = describe(count, count.high, &Culprit::Most, member, repeat, effect.text);
    let breach = Breach::by(format!("{} more", member.program.id), left_out);
    let finding = Finding::new(effect.harm, breach, Culprit::Most, problem, &remedy)
        .advising(matches!(repeat.entry.form, Form::One(_)).then(|| CountAdvice::at_most([1], "Run {} replica")));
    Some(Finding { stale_list: repeat.entry.first_start_only.then_some(StaleList::Outgrown), ..finding })
}

fn too_few<'a>(count: &Count<'_, 'a>, member: &Member<'a>, repeat: &RepeatedCount) -> Option<Finding<'a>> {
    let (pods, is_total) = (count.low.max(1), repeat.entry.form == Form::Total);
    let mut missing = repeat.total() - repeat.among(pods);
    if missing > 0 && is_total {
        missing -= count.group().vote()?.total(pods) - pods;
    }
    if missing <= 0 {
        return None;
    }
    let advice = |or_else| CountAdvice::at_least([pods + missing], "Use {}").for_this_program().or_else(or_else);
    let (remedy, advice) = match (repeat.entry.fixed, member.program.removal) {
        (Some(reason), _) => (keep(repeat, reason.text), None),
        (_, "") => ("Change the two together".to_owned(), None),
        (_, removal) => (
            format!("For each that goes, {removal}, and correct the setting"),
            Some(advice(format!(", or for each that goes, {removal}"))),
        ),
    };
    let needs_most = member.vote.is_some() || repeat.entry.fixed.is_some();
    let voters = member.most_votes.unwrap_or(i64::MAX).min(repeat.total());
    let lacks_majority = needs_most
        && (repeat.among(pods).min(voters) + member.listed_elsewhere()) * 2 <= voters + member.listed_elsewhere();
    let problem = describe(count, pods, &Culprit::Fewest, member, repeat, repeat.entry.if_fewer);
    let breach = Breach::by(format!("{} fewer", member.program.id), missing);
    let finding =
        Finding::fragile(breach, Culprit::Fewest, problem, remedy).breaking_if(lacks_majority).advising(advice);
    Some(Finding { stale_list: repeat.entry.first_start_only.then_some(StaleList::Unfilled), ..finding })
}

fn keep(repeat: &RepeatedCount, reason: &str) -> String {
    format!("Keep it at {}, as {reason}", repeat.total())
}

/// It gives the setting's name and a count, and never its value: a list of routes can hold a password.
fn describe(
    count: &Count,
    pods: i64,
    culprit: &Culprit,
    member: &Member,
    repeat: &RepeatedCount,
    harm: &str,
) -> String {
    let total = repeat.total();
    let says = match (repeat.entry.form, &repeat.name) {
        (Form::One(reason), _) => format!("{} runs as one pod, by {reason}", member.program.title),
        (Form::Hosts | Form::Voters, Some(name)) if total == pods => format!("{name} lists other ordinals"),
        (Form::Hosts | Form::Voters, Some(name)) => format!("{name} lists {total} of its pods"),
        (_, Some(name)) => format!("{name} is {total}"),
        (_, None) => {
            format!("{} is not set", repeat.entry.setting.first().map(ToString::to_string).unwrap_or_default())
        }
    };
    format!("{}, but {says}, so {harm}", count.reaching(pods, "replica", culprit))
}
