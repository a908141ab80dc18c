//! One YAML or JSON document.

use std::sync::Arc;
use std::sync::OnceLock;

use rayon::prelude::*;
use replica_guard::Arena;
use replica_guard::json::{Decoder, Keep, Node, Path, Step};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{
    DuplicateKeyPolicy, Error, MergeKeyPolicy, MessageFormatter, NonFiniteFloatPolicy, UserMessageFormatter,
};

use crate::arenas::Arenas;
use crate::false_spaces;
use crate::merges::{self, MERGE_KEY};
use crate::places::Place;
use crate::problem::Problem;
use crate::repeated_keys::RepeatedKeys;
use crate::source::{Source, Span};

/// As deep as the policy itself reads.
const DEEPEST: usize = 127;
/// How many times its own size a document may grow by aliases.
const ALIAS_GROWTH: usize = 20;

pub(crate) struct Document<'a> {
    pub source: &'a Source,
    pub span: Span,
    pub root: Node<'a>,
    /// The keys that are written again with another value. `root` has the last.
    pub conflicting_keys: Vec<Path<'a>>,
    /// Worked out on first use, since most documents have nothing to report.
    places: OnceLock<Arc<Place>>,
}

/// The documents of a source, without the empty ones.
pub(crate) fn read<'a>(source: &'a Source, arena: &'a Arena) -> impl Iterator<Item = Result<Document<'a>, Problem>> {
    source.spans().into_iter().filter_map(move |span| read_span(source, span, arena))
}

/// Those that can be read, of the documents whose text `is_wanted` takes.
pub(crate) fn read_some<'a>(
    source: &'a Source,
    is_wanted: &dyn Fn(&str) -> bool,
    arena: &'a Arena,
) -> impl Iterator<Item = Document<'a>> {
    let spans = source.spans().into_iter().filter(move |span| is_wanted(&source.text[span.bytes.clone()]));
    spans.filter_map(move |span| read_span(source, span, arena)?.ok())
}

/// The same as [`read`], on every core.
pub(crate) fn read_in_parallel<'a>(source: &'a Source, arenas: &'a Arenas) -> Vec<Result<Document<'a>, Problem>> {
    source.spans().into_par_iter().filter_map(|span| read_span(source, span, arenas.own())).collect()
}

fn read_span<'a>(source: &'a Source, span: Span, arena: &'a Arena) -> Option<Result<Document<'a>, Problem>> {
    let text = &source.text[span.bytes.clone()];
    match parse(text, span.is_json, arena) {
        Ok(Parsed { root, conflicting_keys }) => {
            (!root.is_null()).then(|| Ok(Document { source, span, root, conflicting_keys, places: OnceLock::new() }))
        }
        Err((line, cause)) => Some(Err(problem(source, text, span.first_line + line.saturating_sub(1), cause))),
    }
}

/// The documents of a file that is no manifest, such as a kustomization, read as manifests are.
pub fn read_documents(source: &Source) -> Result<Vec<serde_json::Value>, Problem> {
    read(source, &Arena::new()).map(|document| Ok(serde_json::json!(document?.root))).collect()
}

/// The same as [`read_documents`], for a file of our own. No other tool reads it, so a repeated key can be refused.
pub fn read_documents_strictly(source: &Source) -> Result<Vec<serde_json::Value>, Problem> {
    let as_value = |document: Result<Document, Problem>| {
        let document = document?;
        document.refuse_conflicting_keys(&Path::default())?;
        Ok(serde_json::json!(document.root))
    };
    read(source, &Arena::new()).map(as_value).collect()
}

pub(crate) struct Parsed<'a> {
    pub root: Node<'a>,
    conflicting_keys: Vec<Path<'a>>,
}

/// Reads YAML as kubectl does: `on` is a boolean, `0644` is octal, and the last of two equal keys wins.
pub(crate) fn parse<'a>(text: &'a str, is_json: bool, arena: &'a Arena) -> Result<Parsed<'a>, (usize, String)> {
    let decoded = decode(text, is_json, arena);
    if !is_json && let Some(fault) = false_spaces::find(text, decoded.as_ref().err().map(|(line, _)| *line)) {
        return Err(fault);
    }
    let written = decoded?;
    let repeated = RepeatedKeys::of(written);
    let needs_resolving = repeated.has_any || (!is_json && text.contains(MERGE_KEY));
    let root = if needs_resolving { arena.alloc(merges::resolve(written, arena)) } else { written };
    Ok(Parsed { root, conflicting_keys: repeated.conflicting })
}

/// The tree as it is written, with its merge keys and repeated keys.
fn decode<'a>(text: &'a str, is_json: bool, arena: &'a Arena) -> Result<Node<'a>, (usize, String)> {
    let mut decoder = Decoder::new(arena);
    if is_json {
        return decoder
            .json(text, Keep::All)
            .map_err(|error| (error.line(), format!("cannot read this JSON: {error}")));
    }
    // Two files joined without a marker are one map, whose later keys would silently replace the first manifest.
    if let Some((index, _)) = text.lines().enumerate().filter(|(_, line)| line.starts_with("kind:")).nth(1) {
        return Err((index + 1, "a second kind in one document; put --- between manifests".to_owned()));
    }
    let most = text.len().saturating_mul(ALIAS_GROWTH).saturating_add(100_000);
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: most,
            max_nodes: most,
            max_aliases: most,
            max_anchors: most,
            max_merge_keys: most,
            max_total_scalar_bytes: most.saturating_mul(10),
            max_depth: DEEPEST,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: most },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        merge_keys: MergeKeyPolicy::AsOrdinary,
        legacy_octal_numbers: true,
        // A commit such as 123e4567 is a string to kubectl.
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        emit_comments: false,
        with_snippet: false,
    };
    serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| decoder.decode(yaml, Keep::All))
        .map_err(|error| {
            // The parser quotes what it stumbled on, such as a password that starts with "*".
            let is_secret = |line: &str| {
                line.contains("kind") && line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "Secret")
            };
            let could_quote_a_secret = text.contains("baseDomain") || text.lines().any(is_secret);
            let is_too_large = error.budget_breach().is_some()
                || matches!(error.original_error(), Error::AliasReplayLimitExceeded { .. });
            let detail = match error.budget_breach() {
                Some(BudgetBreach::Depth { .. }) => format!("it is nested more than {DEEPEST} levels deep").into(),
                // Every other limit grows with the text, so only aliases can pass it.
                _ if is_too_large => "its aliases expand to too much; use fewer aliases inside anchored values".into(),
                _ if could_quote_a_secret => "the details are withheld, because the document may hold a secret".into(),
                _ => UserMessageFormatter.format_message(&error),
            };
            (
                error.location().map_or(1, |location| location.line() as usize),
                format!("cannot read this YAML: {detail}"),
            )
        })
}

fn problem(source: &Source, text: &str, line: usize, cause: String) -> Problem {
    Problem {
        hint: text.contains("{{").then_some(Problem::RENDER_CHART),
        ..Problem::new(&source.name, Some(line), cause)
    }
}

impl<'a> Document<'a> {
    pub fn text(&self) -> &'a str {
        &self.source.text[self.span.bytes.clone()]
    }

    pub fn places(&self) -> &Place {
        self.places.get_or_init(|| Place::of_document(self.text()))
    }

    pub fn line_of(&self, place: &Place) -> usize {
        self.span.first_line + place.line - 1
    }

    /// Fails if a repeated key drops a value at `within`, above it or below it.
    pub fn refuse_conflicting_keys(&self, within: &Path) -> Result<(), Problem> {
        let is_in_line = |key: &&Path| key.0.iter().zip(&within.0).all(|(one, other)| one == other);
        let Some(key) = self.conflicting_keys.iter().find(is_in_line) else { return Ok(()) };
        let cause = format!("{key} is written more than once, so the earlier value would be lost; write it once");
        Err(Problem { hint: None, ..self.problem_at(&key.0, cause) })
    }

    /// A remark on each value that a repeated key drops.
    pub fn remarks_on_conflicting_keys(&self) -> impl Iterator<Item = Problem> {
        self.conflicting_keys.iter().map(|key| {
            let subject = match (self.root.get("kind").as_str(), self.root.peek("metadata.name").as_str()) {
                (Some(kind), Some(name)) => format!(" in {kind} \"{name}\""),
                _ => String::new(),
            };
            let cause = format!("{key} is written more than once{subject}, and only the last value was read");
            self.problem_at(&key.0, cause).with_hint("kubectl also keeps only the last; write the key once")
        })
    }

    pub fn problem_at(&self, steps: &[Step], cause: impl Into<String>) -> Problem {
        let place = self.places().nearest(steps);
        problem(self.source, self.text().get(place.extent()).unwrap_or_default(), self.line_of(place), cause.into())
    }
}
