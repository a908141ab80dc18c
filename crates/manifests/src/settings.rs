//! A settings file: bare settings, or a Kubewarden policy that holds them.

use replica_guard::json::{Json, Node, Path};
use replica_guard::{Arena, Settings};

use crate::document::{self, Document};
use crate::problem::Problem;
use crate::source::Source;

/// The validated settings, and the same as written. No file, or an empty one, means the defaults.
pub fn read_settings<'a>(source: Option<&'a Source>, arena: &'a Arena) -> Result<(Settings<'a>, Node<'a>), Problem> {
    let documents =
        source.into_iter().flat_map(|source| document::read(source, arena)).collect::<Result<Vec<_>, _>>()?;
    let policy = choose_policy(&documents)?;
    let (document, within, written) = match (policy, documents.as_slice()) {
        (Some((document, within, policy)), _) => {
            (Some(document), within.key("spec").key("settings"), policy.peek("spec.settings"))
        }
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

type Policy<'d, 'a> = (&'d Document<'a>, Path<'a>, Node<'a>);

/// The file's only policy, or of several, replica-guard's.
fn choose_policy<'d, 'a>(documents: &'d [Document<'a>]) -> Result<Option<Policy<'d, 'a>>, Problem> {
    let mut policies: Vec<Policy> = Vec::new();
    for document in documents {
        let listed = document
            .root
            .get("items")
            .items()
            .iter()
            .enumerate()
            .map(|(index, item)| (document, Path::dotted("items").index(index), item));
        policies.extend(listed.chain([(document, Path::default(), document.root)]));
    }
    policies
        .retain(|(_, _, object)| matches!(object.get("kind").or_empty(), "ClusterAdmissionPolicy" | "AdmissionPolicy"));
    let is_ours = |policy: Node| {
        ["metadata.name", "spec.module"].iter().any(|path| policy.peek(path).or_empty().contains("replica-guard"))
    };
    if let [_, (document, within, _), ..] = policies.as_slice()
        && !policies.iter().any(|(_, _, policy)| is_ours(policy))
    {
        return Err(document
            .problem_at(&within.0, "several policies, and none has replica-guard in its name or module; keep one"));
    }
    // Of a generated pair, the mutating policy is the one that still says "fix".
    Ok(policies.into_iter().min_by_key(|(_, _, policy)| (!is_ours(policy), !policy.peek("spec.mutating").is_true())))
}
