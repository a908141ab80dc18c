//! Input that cannot be used.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Problem {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
    pub hint: Option<&'static str>,
}

impl Problem {
    pub const RENDER_CHART: &str =
        "this looks like an unrendered Helm template; render it first: helm template . | replica-guard check -";
    pub const RENDER_KUSTOMIZATION: &str = "a kustomization's files are not what gets applied; render it first: kubectl kustomize . | replica-guard check -";

    pub fn new(file: impl Into<String>, line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { file: file.into(), line, cause: cause.into(), hint: None }
    }

    pub fn no_manifest(file: impl Into<String>) -> Self {
        Self::new(file, None, "no Kubernetes manifest found, so nothing was checked")
    }

    pub(crate) fn no_object(file: impl Into<String>) -> Self {
        Self::new(file, None, "it holds no Kubernetes object")
            .with_hint("an object has an apiVersion and a kind, as in the output of kubectl get -o yaml")
    }

    pub fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

/// `file:line: cause`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file, self.cause)
    }
}

impl std::error::Error for Problem {}
