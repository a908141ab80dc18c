//! Turns a request into a verdict: runs the rules, settles each finding's action, and makes the repairs.

mod judging;
mod repairs;
mod submission;

use std::cell::RefCell;

use bumpalo::Bump;

use crate::cluster::Cluster;
use crate::context::{Gap, Inventory, Surroundings};
use crate::json::{Edit, Path};
use crate::request::Request;
use crate::settings::{Action, Preflight, Settings};
use submission::Submission;

/// The label of a ruling about a look-up.
pub const PREFLIGHT: &str = "preflight";
/// The label of a ruling about an object that cannot be read.
pub const UNREADABLE: &str = "unreadable";

/// One thing to tell the author of a write.
#[derive(Clone, Debug)]
pub struct Ruling<'a> {
    /// A rule's id, `preflight` or `unreadable`.
    pub rule: &'static str,
    /// `Deny`, `Warn`, or `Fix` for a repair that was made.
    pub action: Action,
    pub text: String,
    pub path: Path<'a>,
}

impl<'a> Ruling<'a> {
    pub fn is_unreadable(&self) -> bool {
        self.rule == UNREADABLE
    }

    pub(crate) fn unreadable(path: Path<'a>, problem: &str) -> Self {
        let place = if path.0.is_empty() { "the object".to_owned() } else { path.to_string() };
        Self { rule: UNREADABLE, action: Action::Deny, text: format!("{place} {problem}."), path }
    }
}

/// `[rule-id] text`.
impl std::fmt::Display for Ruling<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}] {}", self.rule, self.text)
    }
}

#[derive(Debug, Default)]
pub struct Verdict<'a> {
    pub rulings: Vec<Ruling<'a>>,
    /// The repairs, to apply in order to the request's object. There are none on a denial.
    pub edits: Vec<Edit<'a>>,
    /// The kinds that a rule wanted to look up and could not.
    pub unseen: Vec<String>,
}

impl Verdict<'_> {
    /// The HTTP status of a denial: 400 for an unreadable object, 500 for "could not decide", otherwise 403.
    pub fn denial_code(&self) -> Option<u16> {
        let denials = self.rulings.iter().filter(|ruling| ruling.action == Action::Deny);
        denials
            .map(|ruling| match ruling.rule {
                UNREADABLE => 400,
                PREFLIGHT => 500,
                _ => 403,
            })
            .max()
    }
}

/// Judges writes under one set of settings, against one view of a cluster.
pub struct Engine<'a> {
    arena: &'a Bump,
    settings: Settings<'a>,
    inventory: Inventory<'a>,
}

impl<'a> Engine<'a> {
    /// Answers from `cluster` are remembered for as long as the engine lives.
    pub fn new(arena: &'a Bump, settings: Settings<'a>, cluster: impl Cluster<'a> + 'a) -> Self {
        Self { arena, settings, inventory: Inventory::new(arena, Box::new(cluster)) }
    }

    pub fn review(&self, request: &Request<'a>) -> Verdict<'a> {
        let surroundings = Surroundings {
            arena: self.arena,
            settings: &self.settings,
            request,
            inventory: &self.inventory,
            gaps: RefCell::default(),
        };
        let outcome = Submission::open(&surroundings)
            .and_then(|submission| submission.as_ref().map(repairs::judge_and_repair).transpose());
        let mut verdict = match outcome {
            Ok(verdict) => verdict.unwrap_or_default(),
            Err(fault) => {
                let ruling = Ruling::unreadable(fault.path_in(request.object).unwrap_or_default(), &fault.problem);
                Verdict { rulings: vec![ruling], ..Verdict::default() }
            }
        };
        self.report_gaps(surroundings.gaps.take(), &mut verdict);
        if request.is_from_hpa_controller() {
            verdict.rulings.iter_mut().for_each(|ruling| ruling.action = Action::Warn);
        }
        if verdict.denial_code().is_some() {
            verdict.edits.clear();
            verdict.rulings.retain(|ruling| ruling.action != Action::Fix);
        }
        verdict
    }

    fn report_gaps(&self, gaps: Vec<Gap>, verdict: &mut Verdict<'a>) {
        let required = self.settings.preflight == Preflight::Required;
        // The first cause speaks for the rest: an outage fails every look-up in the same words.
        if let Some(gap) = gaps.iter().find(|gap| gap.failure.is_some()).or(gaps.first().filter(|_| required)) {
            let cause = gap.failure.as_deref().unwrap_or("the policy is not granted it in contextAwareResources");
            let (action, outcome) = if required {
                (Action::Deny, "and preflight is required")
            } else {
                (Action::Warn, "so checks that need it were skipped")
            };
            let text = format!("could not look up {}, {outcome}: {cause}", gap.about);
            verdict.rulings.push(Ruling { rule: PREFLIGHT, action, text, path: Path::default() });
        }
        verdict.unseen = gaps.into_iter().map(|gap| gap.about).collect();
    }
}
