//! What the rules take an object to be, in words.

use crate::catalog::{Decrease, Role};
use crate::lookup::{Fetch, Group, Lookups, Shortfall, Truth, reaches};
use crate::model::autoscaler::Autoscaler;
use crate::model::budget::{Budget, Limit};
use crate::model::confidence::Confidence;
use crate::model::election::Election;
use crate::model::scalable::Scalable;
use crate::model::subject::Subject;
use crate::rules::api::Workload;
use crate::settings::BoundsKeys;
use crate::verdict::version::Version;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Such as `count` or `election`. Several facts can have one topic.
    pub topic: &'static str,
    pub text: String,
}

impl Fact {
    pub fn new(topic: &'static str, text: impl Into<String>) -> Self {
        Self { topic, text: text.into() }
    }
}

pub(super) fn of(version: &Version) -> Vec<Fact> {
    let lookups = &version.lookups;
    let (mut facts, counted) = match version.subject {
        Subject::Scalable(scalable) => (Vec::new(), scalable),
        Subject::Autoscaler(scaler) => (target(&scaler, lookups), lookups.target_outline(&scaler)),
        Subject::Budget(budget) => return selected(&budget, lookups),
        Subject::Crd(_) => return vec![Fact::new("role", "a CRD, which is compared with the stored one")],
    };
    for pool in version.pools().iter().chain(version.subject.autoscaler().map(|_| &counted)) {
        let has_count = version.subject.scalable().is_some() && !pool.place.is_empty();
        let mut own = if has_count { counts(pool, version) } else { Vec::new() };
        own.push(Fact::new("role", role(pool, lookups)));
        own.extend(sizing(&lookups.group(pool)));
        own.extend(needs(&lookups.group(pool)));
        facts.extend(about(pool, own));
    }
    if let Ok(Some(workload)) = version.workload() {
        facts.extend(pods(workload));
    }
    let pools = version.pools().iter().chain(version.subject.autoscaler().map(|_| &counted));
    facts.extend(pools.flat_map(|pool| about(pool, bounds(pool, version))));
    facts
}

fn about(pool: &Scalable, facts: Vec<Fact>) -> impl Iterator<Item = Fact> + use<> {
    let label = Some(pool.label()).filter(|label| !label.is_empty());
    let label = label.map(|label| format!("pool \"{label}\": ")).unwrap_or_default();
    facts.into_iter().map(move |fact| Fact::new(fact.topic, format!("{label}{}", fact.text)))
}

fn or_none(topic: &'static str, texts: impl IntoIterator<Item = String>, none: &str) -> Vec<Fact> {
    let facts = Vec::from_iter(texts.into_iter().map(|text| Fact::new(topic, text)));
    if facts.is_empty() { vec![Fact::new(topic, none)] } else { facts }
}

fn span(low: i64, high: i64) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

fn counts<'a>(scalable: &Scalable<'a>, version: &Version<'_, 'a>) -> Vec<Fact> {
    let (path, lookups) = (scalable.field(), &version.lookups);
    let count = match scalable.count {
        Some(count) if scalable.is_written() => format!("{count}, from {path}"),
        Some(count) => format!("{count}, since {path} is left out"),
        None => format!("{path} is left out, and something else decides it"),
    };
    let before = version.old_pool(scalable).and_then(|old| old.count).map(|count| format!("; it was {count}"));
    let mut facts = vec![Fact::new("count", count + &before.unwrap_or_default())];
    if !scalable.can_scale() {
        return facts;
    }
    let (range, autoscalers) = (lookups.range(scalable), lookups.autoscalers(scalable));
    if scalable.count.is_some() || range.autoscaler.is_some() {
        facts.push(Fact::new("range", span(range.lowest, range.highest)));
    }
    let none = if autoscalers.complete { "none found" } else { "unknown, as autoscalers could not be looked up" };
    let describe = |scaler: &Autoscaler| format!("{scaler}: {}", scaler_range(scaler));
    facts.extend(or_none("autoscaler", autoscalers.found.iter().map(describe), none));
    facts
}

fn scaler_range(scaler: &Autoscaler) -> String {
    let range = scaler.range().map_or("no range of its own".to_owned(), |(min, max)| span(min, max));
    let idle = scaler.idle.map(|count| format!(", {count} when idle"));
    let paused = scaler.paused_at.map(|count| format!(", paused at {count}"));
    [range].into_iter().chain(idle).chain(paused).collect()
}

fn target<'a>(scaler: &Autoscaler<'a>, lookups: &Lookups<'_, 'a>) -> Vec<Fact> {
    let state = if lookups.resolve(scaler.target).found().is_some() { "" } else { ", which was not found" };
    let target = format!("{} \"{}\"{state}", scaler.target.kind, scaler.target.name);
    vec![Fact::new("range", scaler_range(scaler)), Fact::new("target", target)]
}

fn limit(budget: &Budget) -> String {
    match budget.limit {
        Limit::MinAvailable(amount) => format!("minAvailable {amount}"),
        Limit::MaxUnavailable(amount) => format!("maxUnavailable {amount}"),
        Limit::Neither => "neither minAvailable nor maxUnavailable".to_owned(),
    }
}

fn selected<'a>(budget: &Budget<'a>, lookups: &Lookups<'_, 'a>) -> Vec<Fact> {
    let workloads = budget.selector.and_then(|selector| lookups.workloads_selected_by(selector)).unwrap_or_default();
    let describe = |(workload, _): &(Scalable<'a>, _)| {
        let range = lookups.range(workload);
        format!("the pods of {workload}, at a count of {}", span(range.lowest, range.highest))
    };
    [
        vec![Fact::new("limit", limit(budget))],
        or_none("selects", workloads.iter().map(describe), "no workload that was found"),
    ]
    .concat()
}

fn sureness(confidence: Confidence) -> &'static str {
    match confidence {
        Confidence::Certain => "certain",
        Confidence::Guess => "a guess",
        Confidence::Unseen => "open, as an object that decides it was not found",
    }
}

fn role<'a>(scalable: &Scalable<'a>, lookups: &Lookups<'_, 'a>) -> String {
    let kind = match scalable.kind.role {
        Role::Workload => "a workload",
        Role::ControlPlane => "a control plane",
        Role::Other => "a resource with a count",
    };
    let members = lookups.members(scalable).unwrap_or_default();
    let programs =
        members.iter().map(|member| format!("; container \"{}\" runs {}", member.container.name, member.program.id));
    let vote = match lookups.group(scalable).vote() {
        Some(vote) => {
            let with = vote.others.iter().map(|other| format!(", with {}", other.of));
            format!("; its members vote{} ({})", String::from_iter(with), sureness(vote.confidence))
        }
        None => "; its members are not known to vote".to_owned(),
    };
    [kind.to_owned()].into_iter().chain(programs).chain([vote]).collect()
}

/// What the entry of an operator's kind says about changing this count.
fn sizing(group: &Group) -> Vec<Fact> {
    let decrease = match group.decrease() {
        _ if group.own.is_workload() || group.own.place.is_empty() => None,
        Decrease::Orderly => Some("the operator makes a decrease in good order"),
        Decrease::Blunt => Some("on a decrease, its pods just go"),
        Decrease::OneByOne => Some("on a decrease, its members go one at a time"),
        Decrease::Refused => Some("the operator makes no decrease"),
        Decrease::LeavesCleanly | Decrease::Unknown => None,
    };
    let resizing = group.fixed().map(|effect| effect.text).or(decrease).map(|text| Fact::new("resizing", text));
    let budget = group
        .operators_budget()
        .map(|budget| Fact::new("budget", format!("the operator makes one with {}", budget.limit)));
    resizing.into_iter().chain(budget).collect()
}

/// Each least count that it has to meet, and its source, so that a mistyped path shows.
fn needs(group: &Group) -> Vec<Fact> {
    let describe = |Shortfall { need, title, .. }: Shortfall| {
        let source = need.setting.map_or(title.to_owned(), |(name, value)| match name.strip_prefix("the default ") {
            Some(name) => format!("the default of {value}, since {name} is left out"),
            None => format!("{name} of {value}"),
        });
        Fact::new("needs", format!("at least {}, for {source}", need.pods))
    };
    group.shortfalls(0).into_iter().filter(|shortfall| shortfall.counts_own).map(describe).collect()
}

fn pods(workload: &Workload) -> Vec<Fact> {
    let election = |election: &Election| {
        let (state, container) = (election.state?.name(), election.container.name);
        Some(format!(
            "{state} in container \"{container}\": {} ({})",
            election.evidence(),
            sureness(election.confidence)
        ))
    };
    let elections = workload.elections().unwrap_or_default().iter().filter_map(election);
    let budgets = workload.budgets();
    let none = if budgets.is_some() { "none found" } else { "unknown, as budgets could not be looked up" };
    let budgets = budgets.into_iter().flatten().map(|budget| format!("{budget}: {}", limit(&budget)));
    [or_none("election", elections, "no sign of leader election"), or_none("budget", budgets, none)].concat()
}

/// For each key, the entries that may give it, up to the first that surely does.
fn bounds<'a>(counted: &Scalable<'a>, version: &Version<'_, 'a>) -> Vec<Fact> {
    let mut texts = Vec::new();
    for (key, name) in BoundsKeys::NAMED {
        let mut is_settled = false;
        let entries = version.scope.settings.bounds.iter().enumerate();
        for (index, entry) in entries.filter(|(_, entry)| reaches(entry, counted)) {
            let Some(value) = entry.bounds.describe(key).filter(|_| !is_settled) else { continue };
            let truth = version.lookups.matches(&entry.matcher, Some(counted), Fetch::IfNeeded);
            is_settled = truth == Truth::Yes;
            let doubt = if is_settled { "" } else { ", if that applies; an object that decides it was not found" };
            texts.extend((truth != Truth::No).then(|| format!("{name}: {value}, from bounds[{index}]{doubt}")));
        }
        let built_in = counted.limits().filter(|_| key == BoundsKeys::LIMITS && !is_settled);
        texts.extend(built_in.map(|limits| format!("{name}: {limits}, built in for {}", counted.kind.name)));
    }
    or_none("bounds", texts, "no entry applies")
}
