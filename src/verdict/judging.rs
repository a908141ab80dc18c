//! Runs every rule on one version of an object, and settles what each finding comes to.

use std::cell::LazyCell;

use super::submission::Submission;
use super::{PREFLIGHT, Ruling};
use crate::context::{Actions, Context, Effort, Lookup};
use crate::json::{Node, Read};
use crate::model::Subject;
use crate::model::autoscaler::{Autoscaler, Flavour};
use crate::model::counted::Counted;
use crate::request::Route;
use crate::rules::{Case, Finding, Footing, RULES, Repair, Rule, Stage, Write};
use crate::settings::Action;

pub(super) struct Judged<'a> {
    pub rule: &'static str,
    pub key: String,
    /// What the finding comes to if it is not repaired.
    pub ruling: Ruling<'a>,
    pub repair: Option<Repair<'a>>,
}

impl Judged<'_> {
    pub fn is_same_finding(&self, other: &Self) -> bool {
        self.rule == other.rule && self.key == other.key
    }
}

pub(super) fn judge<'a>(submission: &Submission<'_, 'a>, object: Node<'a>) -> Read<'a, Vec<Judged<'a>>> {
    let surroundings = submission.surroundings;
    let mut case = Case::new(Context::new(surroundings, submission.read(object)?), submission.write);
    let mut judged = Vec::new();
    for rule in RULES {
        let possible = case.context.actions(rule, Effort::Glance);
        if possible.is_only(Action::Ignore) {
            continue;
        }
        case.wants_repair = submission.may_repair && possible.contains(Action::Fix);
        let findings = match (rule.check)(&case) {
            Ok(findings) => findings,
            Err(fault) if fault.path_in(object).is_some() => return Err(fault),
            Err(fault) => {
                surroundings.record("a related object", Some(format!("one of its fields {}", fault.problem)));
                continue;
            }
        };
        if !findings.is_empty() {
            let actions = case.context.actions(rule, Effort::LookUp);
            let inherited = LazyCell::new(|| existing_violations(submission, rule, case.context.subject));
            judged.extend(
                findings.into_iter().filter_map(|finding| settle(&case, rule, actions, finding, &|| &inherited)),
            );
        }
    }
    Ok(judged)
}

/// What the old object gives under the same look-ups.
fn existing_violations<'a>(submission: &Submission<'_, 'a>, rule: &Rule, new: Subject<'a>) -> Vec<Finding<'a>> {
    // What an autoscaler did to its old target excuses nothing on a new one.
    let is_retargeted = |old| match (old, new) {
        (Subject::Autoscaler(old), Subject::Autoscaler(new)) => {
            (old.target.kind, old.target.name) != (new.target.kind, new.target.name)
        }
        _ => false,
    };
    match submission.write {
        Write::Update(old)
            if !is_retargeted(old)
                && submission.surroundings.settings.allows_existing_violations
                && !rule.judges_change =>
        {
            (rule.check)(&Case::new(Context::new(submission.surroundings, old), Write::Stored)).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn settle<'i, 'a: 'i>(
    case: &Case<'_, 'a>,
    rule: &'static Rule,
    actions: Actions,
    finding: Finding<'a>,
    inherited: &dyn Fn() -> &'i Vec<Finding<'a>>,
) -> Option<Judged<'a>> {
    let Finding { key, excess, mut text, path, footing, rests_on_second_object, repair } = finding;
    let request = case.context.request;
    let unrepaired = actions.iter().map(|action| if action == Action::Fix { rule.default } else { action });
    let (mildest, strictest) = (unrepaired.clone().min()?, unrepaired.max()?);
    if mildest == Action::Ignore && strictest < Action::Deny {
        return None;
    }
    let mut ruling = Ruling { rule: rule.id, action: Action::Warn, text: String::new(), path };
    if footing == Footing::Open || (mildest < strictest && strictest == Action::Deny) {
        ruling.rule = PREFLIGHT;
        ruling.text = format!("{} may apply, depending on an object that could not be seen: {text}", rule.id);
        return Some(Judged { rule: rule.id, key, ruling, repair: None });
    }
    let is_binding = LazyCell::new(|| footing == Footing::Firm && !is_autoscalers_own_write(case));
    if mildest == Action::Deny && *is_binding && !(request.dry_run && rests_on_second_object) {
        if inherited().iter().any(|old| old.key == key && old.excess >= excess && old.footing != Footing::Open) {
            text.push_str(" Allowed, as it was no better before.");
        } else {
            ruling.action = Action::Deny;
        }
    }
    // A Scale holds nothing but the count.
    let fits_route = |repair: &Repair| request.route != Route::Scale || repair.stage <= Stage::Count;
    let repair =
        repair.filter(|repair| case.wants_repair && actions.is_only(Action::Fix) && fits_route(repair) && *is_binding);
    Some(Judged { rule: rule.id, key, ruling: Ruling { text, ..ruling }, repair })
}

/// Denying an autoscaler would freeze a workload under load, so its bounds are enforced on the object that configures it.
fn is_autoscalers_own_write<'a>(case: &Case<'_, 'a>) -> bool {
    let request = case.context.request;
    let is_kedas_scale = |target: Counted<'a>| {
        let asks_for_it =
            |scaler: &Autoscaler| scaler.flavour == Flavour::Keda && (scaler.min..=scaler.max).contains(&target.count);
        request.route == Route::Scale
            && request.user.ends_with(":keda-operator")
            && case.context.autoscalers(&target).found.iter().any(asks_for_it)
    };
    let is_derived = |scaler: Autoscaler<'a>| {
        scaler.derived_from().is_some_and(|owner| !matches!(case.context.resolve(owner), Lookup::Absent))
    };
    request.is_from_hpa_controller()
        || (request.is_from_service_account()
            && (case.autoscaler().is_some_and(is_derived) || case.counted().is_some_and(is_kedas_scale)))
}
