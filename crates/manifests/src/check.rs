//! Judges every manifest, and says where each finding is.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use replica_guard::catalog::kinds::INSTALL_CONFIG;
use replica_guard::json::{Edit, Json};
use replica_guard::settings::Preflight;
use replica_guard::{Action, Arena, Engine, Request, Ruling};
use serde::Serialize;

use crate::manifest::{Manifest, Manifests};
use crate::problem::Problem;
use crate::resync;
use crate::settings::read_settings;
use crate::snapshot::Snapshot;
use crate::source::Source;

/// How much of a long line is shown on each side of a field.
const EXCERPT_REACH: usize = 100;

#[derive(Clone, Debug)]
pub struct Job {
    /// The manifests to judge.
    pub inputs: Vec<Source>,
    /// What is stored now. An input that it holds is judged as an update.
    pub against: Vec<Source>,
    /// More objects for look-ups.
    pub context: Vec<Source>,
    pub settings: Option<Source>,
    /// The namespace of manifests that give none.
    pub namespace: String,
    pub user: String,
    pub groups: Vec<String>,
    pub skip_preflight: bool,
}

impl Job {
    pub fn new(inputs: Vec<Source>) -> Self {
        let (namespace, user) = ("default".to_owned(), String::new());
        Self {
            inputs,
            against: Vec::new(),
            context: Vec::new(),
            settings: None,
            namespace,
            user,
            groups: Vec::new(),
            skip_preflight: false,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    /// `deny`, `warn`, or `fix` for what the policy would repair.
    pub action: &'static str,
    pub message: String,
    pub file: String,
    pub line: usize,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub path: String,
    /// `None` where the line could hold a secret.
    #[serde(skip)]
    pub excerpt: Option<Excerpt>,
}

/// The source line of a finding.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` that hold the field.
    pub field: Range<usize>,
}

impl Finding {
    pub fn is_denial(&self) -> bool {
        self.action == Action::Deny.name()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub manifests: usize,
    pub denied: usize,
    pub warned: usize,
    pub repaired: usize,
    /// Their charts are rendered in the cluster, so their workloads were not examined.
    pub helm_releases: usize,
    /// Documents that are not manifests.
    pub passed_over: usize,
    /// Manifests that define an object again, as two environments in one folder do. Look-ups mix them.
    pub repeated: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub summary: Summary,
}

/// Judges each input as a create, or as an update of what `against` holds.
pub fn check(job: &Job) -> Result<Report, Vec<Problem>> {
    judge(job, &Arena::new()).map(|(report, _)| report)
}

/// A manifest that the policy would repair, and how.
pub(crate) type Repaired<'a> = (Manifest<'a>, Vec<Edit<'a>>);

pub(crate) fn judge<'a>(job: &'a Job, arena: &'a Arena) -> Result<(Report, Vec<Repaired<'a>>), Vec<Problem>> {
    let (mut settings, _) = read_settings(job.settings.as_ref(), arena).map_err(|problem| vec![problem])?;
    if job.skip_preflight {
        settings.preflight = Preflight::Skip;
    }
    let [inputs, against, context] =
        [&job.inputs, &job.against, &job.context].map(|sources| Manifests::read(sources, &job.namespace, arena));
    let mut problems = [inputs.problems, against.problems, context.problems].concat();
    if inputs.found.is_empty() && problems.is_empty() {
        let name = if let [only] = job.inputs.as_slice() { &only.name } else { "the input" };
        problems.push(Problem::new(name, None, "no Kubernetes manifest found, so nothing was checked"));
    }
    let snapshot = Snapshot::new(context.found.iter().chain(&against.found).chain(&inputs.found), arena);
    let engine = Engine::new(arena, settings, snapshot);
    let before_the_change = LazyCell::new(|| {
        Engine::new(arena, settings, Snapshot::new(context.found.iter().chain(&against.found), arena))
    });
    let stored: HashMap<_, _> =
        against.found.iter().map(|manifest| (manifest.identity(), manifest.request.object)).collect();
    let user_groups = &*arena.alloc_slice_fill_iter(job.groups.iter().map(|group| Json::Text(group)));
    let helm_releases = inputs.found.iter().filter(|manifest| manifest.request.kind == "HelmRelease").count();
    let mut seen = HashSet::new();
    let repeated =
        inputs.found.iter().filter(|manifest| !manifest.is_review() && !seen.insert(manifest.identity())).count();
    let summary = Summary {
        repeated,
        manifests: inputs.found.len(),
        helm_releases,
        passed_over: inputs.passed_over,
        ..Summary::default()
    };
    let (mut report, mut repaired) = (Report { findings: Vec::new(), summary }, Vec::new());
    for manifest in inputs.found {
        let as_applied = || Request {
            old: stored.get(&manifest.identity()).copied(),
            user: &job.user,
            user_groups,
            ..manifest.request
        };
        let request = if manifest.is_review() { manifest.request } else { as_applied() };
        let mut verdict = engine.review(&request);
        if verdict.rulings.is_empty() && request.old.is_some() && !manifest.is_review() {
            verdict = resync::newly_at_odds(&Request { old: None, ..request }, &engine, &before_the_change);
        }
        for ruling in verdict.rulings {
            match ruling.action {
                _ if ruling.is_unreadable() => {
                    problems.push(manifest.document.problem_at(
                        &[&manifest.within.0[..], &ruling.path.0].concat(),
                        ruling.text.trim_end_matches('.'),
                    ))
                }
                Action::Deny => report.summary.denied += 1,
                Action::Fix => report.summary.repaired += 1,
                _ => report.summary.warned += 1,
            }
            report.findings.push(locate(&manifest, ruling));
        }
        if !verdict.edits.is_empty() {
            repaired.push((manifest, verdict.edits));
        }
    }
    if problems.is_empty() { Ok((report, repaired)) } else { Err(problems) }
}

fn locate(manifest: &Manifest, ruling: Ruling) -> Finding {
    let (document, request) = (&manifest.document, &manifest.request);
    let object = document.places().nearest(&manifest.within.0);
    let field = object.nearest(&ruling.path.0);
    Finding {
        rule: ruling.rule,
        action: ruling.action.name(),
        message: ruling.text,
        file: document.source.name.clone(),
        line: document.line_of(field),
        kind: request.kind.to_owned(),
        namespace: request.namespace.to_owned(),
        name: request.name.to_owned(),
        path: ruling.path.to_string(),
        excerpt: (request.kind != INSTALL_CONFIG)
            .then(|| excerpt(document.text(), object.extent(), field.extent()))
            .flatten(),
    }
}

/// Never reaches outside `object`: in minified JSON, its neighbour on the line could be a Secret.
fn excerpt(text: &str, object: Range<usize>, field: Range<usize>) -> Option<Excerpt> {
    if !object.contains(&field.start) {
        return None;
    }
    let earliest = text.floor_char_boundary(field.start.saturating_sub(EXCERPT_REACH).max(object.start));
    let latest = text.floor_char_boundary((field.start + 2 * EXCERPT_REACH).min(object.end));
    let start = text.get(earliest..field.start)?.rfind('\n').map_or(earliest, |position| earliest + position + 1);
    let end = text.get(field.start..latest)?.find(['\r', '\n']).map_or(latest, |position| field.start + position);
    Some(Excerpt {
        text: text[start..end].to_owned(),
        field: field.start - start..field.end.clamp(field.start, end) - start,
    })
}
