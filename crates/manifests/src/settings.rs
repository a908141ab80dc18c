//! A settings file: bare settings, or a Kubewarden policy that holds them.

use replica_guard::json::{Json, Node, Path};
use replica_guard::settings::Doubt;
use replica_guard::{Arena, Settings};

use crate::document::{self, Document};
use crate::problem::Problem;
use crate::source::Source;

/// The validated settings, and the same as written. No file, or an empty one, means the defaults.
pub fn read_settings<'a>(source: Option<&'a Source>, arena: &'a Arena) -> Result<(Settings<'a>, Node<'a>), Problem> {
    read(source, arena, |settings, written, _| (settings, written))
}

/// What is valid in a settings file, but cannot mean what it says.
pub fn doubt_settings(source: &Source) -> Result<Vec<Problem>, Problem> {
    read(Some(source), &Arena::new(), |settings, _, problem_at| {
        let describe = |doubt: &Doubt| problem_at(&doubt.path, &format!("{}. {}.", doubt.problem, doubt.remedy));
        settings.doubts().iter().map(describe).collect()
    })
}

fn read<'a, T>(
    source: Option<&'a Source>,
    arena: &'a Arena,
    then: impl FnOnce(Settings<'a>, Node<'a>, &dyn Fn(&Path<'a>, &str) -> Problem) -> T,
) -> Result<T, Problem> {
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
    if let Some(document) = document {
        document.refuse_conflicting_keys(&within)?;
    }
    let problem_at = |path: &Path<'a>, cause: &str| match document {
        Some(document) => document.problem_at(&[&within.0[..], &path.0].concat(), cause),
        None => Problem::new("settings", None, cause),
    };
    match Settings::read(written, arena) {
        Ok(settings) => Ok(then(settings, written, &problem_at)),
        Err(invalid) => Err(problem_at(&invalid.path, &format!("invalid settings: {invalid}"))),
    }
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
