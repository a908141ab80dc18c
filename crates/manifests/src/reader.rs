//! Finds the Kubernetes objects in sources.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use replica_guard::catalog::near_misses;
use replica_guard::catalog::related::RELATED;
use replica_guard::catalog::{INSTALL_CONFIG, KIND_NAMES};
use replica_guard::json::{Json, Node, Path};
use replica_guard::{Request, Settings, meta};

use crate::arenas::Arenas;
use crate::document::{self, Document};
use crate::foreign;
use crate::manifest::Manifest;
use crate::placeholders::{self, Found};
use crate::problem::Problem;
use crate::source::Source;

const CLUSTER_SCOPED: [&str; 9] = [
    "CustomResourceDefinition",
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
    "Node",
    "Namespace",
    "PersistentVolume",
    "ClusterRole",
    "ClusterRoleBinding",
    INSTALL_CONFIG,
];

type Documents<'a> = Vec<Result<Document<'a>, Problem>>;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub arenas: &'a Arenas,
    pub settings: Settings<'a>,
    pub default_namespace: &'a str,
    /// The names of the sources that need not be manifests.
    pub searched: &'a HashSet<String>,
}

/// The objects of some sources.
pub(crate) struct Manifests<'a> {
    pub found: Vec<Manifest<'a>>,
    /// Documents and files that are not manifests.
    pub passed_over: usize,
    /// The names of the files among those.
    pub foreign: HashSet<&'a str>,
    /// The text of what is passed over as another tool's template.
    pub templates: Vec<&'a str>,
    pub problems: Vec<Problem>,
    pub remarks: Vec<Problem>,
    /// Remarks on text that may not be read as its author meant. They matter in what is only looked up, too.
    pub misreadings: Vec<Problem>,
    /// The names of the files that were asked for by name, and hold something, but no object.
    pub without_objects: Vec<&'a str>,
    reader: Reader<'a>,
    is_searched: bool,
    may_hold_placeholders: bool,
}

/// Reads sources on one thread, without judging them. The benchmark uses it as the cost of parsing alone.
pub fn count_manifests(sources: &[Source]) -> usize {
    read_on_this_thread(sources, |found| found.len())
}

pub fn kinds_and_names(sources: &[Source]) -> HashSet<[String; 2]> {
    read_on_this_thread(sources, |found| {
        found.iter().map(|one| [one.request.kind, one.request.name].map(str::to_owned)).collect()
    })
}

fn read_on_this_thread<T: Default>(sources: &[Source], then: impl FnOnce(&[Manifest]) -> T) -> T {
    let (arenas, searched) = (&Arenas::default(), &HashSet::new());
    let parsed = sources.iter().map(|source| document::read(source, arenas.own()).collect());
    let read = |settings| Reader { arenas, settings, default_namespace: "default", searched }.find_in(sources, parsed);
    Settings::read(&Json::Null, arenas.own()).map(|settings| then(&read(settings).found)).unwrap_or_default()
}

/// As when its indentation is lost, which leaves `metadata` empty and `name` beside it.
fn lost_its_name(object: Node) -> bool {
    meta::name(object).is_empty()
        && object.peek("metadata.generateName").is_null()
        && object.members().iter().any(|(key, _)| *key == "metadata")
}

fn is_related(kind: &str) -> bool {
    RELATED.iter().any(|known| known.kind == kind)
}

impl<'a> Reader<'a> {
    pub fn read(self, sources: &'a [Source]) -> Manifests<'a> {
        let parsed: Vec<_> = sources.par_iter().map(|source| document::read_in_parallel(source, self.arenas)).collect();
        self.find_in(sources, parsed)
    }

    fn find_in(self, sources: &'a [Source], parsed: impl IntoIterator<Item = Documents<'a>>) -> Manifests<'a> {
        let mut manifests = Manifests {
            found: Vec::new(),
            passed_over: 0,
            foreign: HashSet::new(),
            templates: Vec::new(),
            problems: Vec::new(),
            remarks: Vec::new(),
            misreadings: Vec::new(),
            without_objects: Vec::new(),
            reader: self,
            is_searched: false,
            may_hold_placeholders: false,
        };
        sources.iter().zip(parsed).for_each(|(source, documents)| manifests.read(source, documents));
        manifests
    }
}

impl<'a> Manifests<'a> {
    fn read(&mut self, source: &'a Source, documents: Documents<'a>) {
        let (problems, remarks, passed_over) = (self.problems.len(), self.remarks.len(), self.passed_over);
        let (found, misreadings) = (self.found.len(), self.misreadings.len());
        self.read_documents(source, documents);
        let said = [&mut self.problems[problems..], &mut self.remarks[remarks..], &mut self.misreadings[misreadings..]];
        for problem in said.into_iter().flatten() {
            *problem = source.restate(problem.clone());
        }
        let holds_only_other_text =
            self.passed_over > passed_over && self.found.len() == found && self.problems.len() == problems;
        if holds_only_other_text && !self.is_searched && source.rendering.is_none() {
            self.without_objects.push(&source.name);
        }
        if source.is_counted_elsewhere {
            self.passed_over = passed_over;
        }
    }

    fn read_documents(&mut self, source: &'a Source, documents: Documents<'a>) {
        let broken_lines = Vec::from_iter(documents.iter().filter_map(|document| document.as_ref().err()?.line));
        self.is_searched = source.rendering.is_none() && self.reader.searched.contains(&source.name);
        if self.is_searched && foreign::is_foreign_file(&source.text, &broken_lines) {
            self.passed_over += 1;
            self.foreign.insert(&source.name);
            self.templates.push(&source.text);
            return;
        }
        for document in documents {
            match document.map(Arc::new) {
                Ok(document) => {
                    self.may_hold_placeholders = placeholders::may_be_in(document.text());
                    let found = self.found.len();
                    self.visit(&document, Path::default(), document.root, ("", ""));
                    if !self.is_searched || self.found.len() > found {
                        self.misreadings.extend(document.remarks_on_conflicting_keys());
                    }
                }
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    /// `implied` is the apiVersion and kind that a typed list, such as DeploymentList, gives its items.
    fn visit(&mut self, document: &Arc<Document<'a>>, within: Path<'a>, node: Node<'a>, implied: (&'a str, &'a str)) {
        let (api_version, kind) =
            (node.get("apiVersion").as_str().unwrap_or(implied.0), node.get("kind").as_str().unwrap_or(implied.1));
        let (group, version) = meta::split_api_version(api_version);
        let problem = |cause: &str| document.problem_at(&within.0, cause);
        let is_judged = || KIND_NAMES.iter().any(|known| known.name == kind && !known.is_operators) || is_related(kind);
        match (kind, node) {
            (_, Json::List(items)) if items.iter().any(|item| !item.get("apiVersion").is_null()) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| self.visit(document, within.clone().index(index), item, ("", "")));
            }
            _ if kind.ends_with("List") && matches!(node.get("items"), Json::List(_)) => {
                let implied = (api_version, kind.trim_end_matches("List"));
                let items = node.get("items").items().iter().enumerate();
                items.for_each(|(index, item)| {
                    self.visit(document, within.clone().key("items").index(index), item, implied)
                });
            }
            ("List", _) if !node.get("items").is_null() => {
                self.problems.push(problem("the items of a List must be a list"))
            }
            ("List", _) => {}
            _ if self.is_searched && foreign::is_no_whole_object(node, group, kind) => self.passed_over += 1,
            ("Kustomization" | "Component", _) if group == "kustomize.config.k8s.io" => {
                self.problems
                    .push(problem("this is a kustomization, not a manifest").with_hint(Problem::RENDER_KUSTOMIZATION));
            }
            ("AdmissionReview", _) if !node.get("request").is_null() => {
                match Request::from_admission(node.get("request")) {
                    Ok(request) => self.found.push(Manifest {
                        document: Arc::clone(document),
                        within: within.key("request").key("object"),
                        request,
                        written: request.object,
                        placeholders: Vec::new(),
                    }),
                    Err(fault) => {
                        let path = fault.path_in(document.root).unwrap_or_default();
                        self.problems.push(document.problem_at(&path.0, format!("{path} {}", fault.problem)));
                    }
                }
            }
            ("", _) if !api_version.is_empty() && !node.get("baseDomain").is_null() => {
                self.add(document, within, node, ("", version, INSTALL_CONFIG))
            }
            ("", _) if api_version.contains('/') && !node.get("spec").is_null() => {
                self.problems.push(problem("this manifest has no kind"))
            }
            _ if api_version.is_empty() && is_judged() && !meta::name(node).is_empty() => {
                self.problems.push(problem("this manifest has no apiVersion"))
            }
            _ if api_version.is_empty() || kind.is_empty() => self.passed_over += 1,
            _ if self.is_searched && meta::name(node).contains("{{") => self.passed_over += 1,
            _ if is_judged() && meta::name(node).contains("{{") => {
                self.problems.push(problem("metadata.name is a template"))
            }
            _ if let Some((right_version, right_kind)) = near_misses::correction(group, kind) => self.problems.push(problem(&format!(
                "no API server serves {kind} in {api_version}; write apiVersion: {right_version} and kind: {right_kind}"
            ))),
            _ => {
                if let Some((right_group, right_kind)) = near_misses::near_miss(group, kind, self.reader.settings.catalog.kind_names()) {
                    let cause = format!("{kind} in {group} is not judged; did you mean {right_kind} in {right_group}?");
                    self.remarks.push(Problem { hint: None, ..problem(&cause) });
                }
                self.add(document, within, node, (group, version, kind));
            }
        }
    }

    fn add(
        &mut self,
        document: &Arc<Document<'a>>,
        within: Path<'a>,
        object: Node<'a>,
        (group, version, kind): (&'a str, &'a str, &'a str),
    ) {
        let counted = self.reader.settings.catalog.kind(group, kind);
        let written_in = if self.may_hold_placeholders && (counted.is_some() || is_related(kind)) {
            placeholders::find(object, counted, self.reader.arenas.own())
        } else {
            Found::default()
        };
        if self.is_searched && written_in.has_other_syntax {
            self.passed_over += 1;
            self.templates.push(document.text());
            return;
        }
        if lost_its_name(object) && counted.is_some() && kind != INSTALL_CONFIG {
            let remark = document.problem_at(&within.0, format!("this {kind} has no metadata.name"));
            self.misreadings.push(remark.with_hint("if it is written there, check the indentation"));
        }
        let namespace = match meta::namespace(object) {
            _ if CLUSTER_SCOPED.contains(&kind) => "",
            "" => (document.source.rendering.as_ref())
                .and_then(|rendering| rendering.namespace.as_deref())
                .unwrap_or(self.reader.default_namespace),
            own => own,
        };
        let request = Request::of_manifest([group, version, kind, namespace, meta::name(object)], object);
        let placeholders = written_in.placeholders;
        self.found.push(Manifest { document: Arc::clone(document), within, request, written: object, placeholders });
    }
}
