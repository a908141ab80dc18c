//! A settings file: bare settings, or a Kubewarden policy that holds them.

use replica_guard::json::{Json, Node, Path};
use replica_guard::{Arena, Settings};

use crate::document;
use crate::problem::Problem;
use crate::source::Source;

/// The validated settings, and the same as written. No file, or an empty one, means the defaults.
pub fn read_settings<'a>(source: Option<&'a Source>, arena: &'a Arena) -> Result<(Settings<'a>, Node<'a>), Problem> {
    let documents =
        source.into_iter().flat_map(|source| document::read(source, arena)).collect::<Result<Vec<_>, _>>()?;
    let is_policy = |root: Node| matches!(root.get("kind").or_empty(), "ClusterAdmissionPolicy" | "AdmissionPolicy");
    // Of a generated pair, the mutating policy is the one that still says "fix".
    let policy = documents
        .iter()
        .filter(|document| is_policy(document.root))
        .min_by_key(|document| !document.root.peek("spec.mutating").is_true());
    let (document, within, written) = match (policy, documents.as_slice()) {
        (Some(policy), _) => (Some(policy), Path::dotted("spec.settings"), policy.root.peek("spec.settings")),
        (None, []) => (None, Path::default(), &Json::Null),
        (None, [only]) => (Some(only), Path::default(), only.root),
        (None, [_, second, ..]) => {
            return Err(second.problem_at(&[], "settings must be one document, or a ClusterAdmissionPolicy"));
        }
    };
    Settings::read(written, arena).map(|settings| (settings, written)).map_err(|invalid| {
        let cause = format!("invalid settings: {invalid}");
        document.map_or_else(
            || Problem::new("settings", None, &cause),
            |document| document.problem_at(&[within.0, invalid.path.0.clone()].concat(), &cause),
        )
    })
}
