//! What an installation needs, and the forms of what it names. The command, the chart and the metadata all take them from here.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::coverage::{BUILT_IN_GRANTS, Grant, delete_rules, grants, webhook_rules};
use crate::request::{CLEANERS, HPA_CONTROLLER_USERS};
use crate::settings::Settings;
use crate::verdict::{NOT_SPEC, annotations_that_matter};

/// The first release with `timeoutEvalSeconds`. Without it, a namespace's first look-up can outlast the default of 2 s.
pub const OLDEST_KUBEWARDEN: &str = "1.29.0";
/// The first release that has `matchConditions` on by default.
pub const OLDEST_KUBERNETES: &str = "1.28.0";

/// Writes by its members never reach the policy.
pub const BREAK_GLASS_GROUP: &str = "replica-guard:break-glass";

/// Every decision about what is installed, from the default settings. `manifest` and the chart only choose among its parts,
/// and fill in each `$NAME`.
pub fn plan(defaults: &Settings) -> Value {
    let is_owned_replica_set = "request.resource.resource in [\"replicasets\", \"replicationcontrollers\"] && object != null \
        && has(object.metadata.ownerReferences) \
        && object.metadata.ownerReferences.exists(owner, has(owner.controller) && owner.controller)";
    let (crds, counts): (Vec<_>, Vec<_>) =
        webhook_rules(defaults).into_iter().partition(|rule| rule.api_groups == ["apiextensions.k8s.io"]);
    let custom_rule = |resource, operations: &[&str]| json!({"apiGroups": ["$GROUP"], "apiVersions": ["*"], "resources": [resource], "operations": operations});
    let repairs =
        json!({"suffix": "-repairs", "rules": ["counts"], "spec": {"mutating": true, "backgroundAudit": false}});
    let not_break_glass = json!({"name": "not-break-glass", "expression": "!(has(request.userInfo.groups) && $BREAK_GLASS_GROUP in request.userInfo.groups)"});
    let is_owned = "oldObject != null && has(oldObject.metadata.ownerReferences) \
        && oldObject.metadata.ownerReferences.exists(owner, has(owner.controller) && owner.controller)";
    // This policy must never block an uninstall. It is in monitor mode because in protect mode, Kubewarden denies a request
    // on which the policy runs out of time.
    let deletes = json!({"suffix": "-deletes", "rules": ["deletes"], "spec": {
        "mode": "monitor",
        "failurePolicy": "Ignore",
        "backgroundAudit": false,
        "timeoutEvalSeconds": 2,
        "timeoutSeconds": 2,
        "matchConditions": [
            {"name": "not-a-clean-up", "expression": format!("!(request.userInfo.username in {})", json!(CLEANERS))},
            {"name": "not-owned", "expression": format!("!({is_owned})")},
            not_break_glass,
        ],
    }});
    json!({
        "spec": {
            "mutating": false,
            "backgroundAudit": true,
            // A policy that runs out of time denies, whatever its failurePolicy, so the API server should give up first.
            // Kubewarden permits no higher limit than the webhook's.
            "timeoutEvalSeconds": 10,
            "timeoutSeconds": 10,
            // A JSON string or list of strings is also a CEL literal.
            "matchConditions": [
                {"name": "not-the-hpa-controller", "expression": format!("!(request.userInfo.username in {})", json!(HPA_CONTROLLER_USERS))},
                {"name": "not-an-owned-replica-set", "expression": format!("!({is_owned_replica_set})")},
                {"name": "may-change-a-verdict", "expression": may_change_a_verdict()},
                not_break_glass,
            ],
            // Kubewarden drops matchLabels from a namespaceSelector.
            "namespaceSelector": {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]}]},
        },
        "settingsByMode": {"monitor": {"repeatDenialsAsWarnings": true}, "protect": {}},
        // The host denies a write that a validating policy tries to change, so that policy gets this action in place of
        // `fix`. The mutating policy is installed only if some rule is set to `fix`.
        "inPlaceOfFix": "default",
        "policiesByFailurePolicy": {
            "Ignore": [repairs, {"suffix": "", "rules": ["counts", "crds"], "spec": {}}, deletes],
            // The host refuses a body over 2 MiB, so under Fail a large CRD could never be updated.
            "Fail": [
                repairs,
                {"suffix": "", "rules": ["counts"], "spec": {}},
                {"suffix": "-crds", "rules": ["crds"], "spec": {"failurePolicy": "Ignore"}},
                deletes,
            ],
        },
        "rules": {"counts": counts, "crds": crds, "deletes": delete_rules()},
        "grants": access_by_grant(&grants(defaults)),
        "all": BUILT_IN_GRANTS,
        // For each entry of customKinds. It is granted if it gives a version that no grant has.
        "customKind": {
            "rules": [custom_rule("$PLURAL", &["CREATE", "UPDATE"]), custom_rule("$PLURAL/scale", &["UPDATE"])],
            "kinds": [{"apiVersion": "$GROUP/$VERSION", "kind": "$KIND"}],
            "rbac": [{"apiGroups": ["$GROUP"], "resources": ["$PLURAL"], "verbs": ["get"]}],
        },
        "plurals": Value::from_iter(defaults.catalog.kinds().map(|kind| (format!("{}.{}", kind.name, kind.group), kind.plural))),
    })
}

/// In CEL, the test by which the verdict passes an update unread: the same spec, labels and annotations that matter.
/// It uses no optional syntax, which Kubernetes 1.28 does not accept in a new expression.
fn may_change_a_verdict() -> String {
    // Going by the prefix, it still holds for a later module that reads more annotations of its own.
    const OWN: &str = "replica-guard/";
    let others = json!(BTreeSet::from_iter(annotations_that_matter().filter(|key| !key.starts_with(OWN))));
    let has_annotation_unlike = |one: &str, other: &str| {
        let [one, other] = [one, other].map(|object| format!("{object}.metadata.annotations"));
        format!(
            "(has({one}) && {one}.exists(key, (key.startsWith(\"{OWN}\") || key in {others}) \
            && !(has({other}) && key in {other} && {one}[key] == {other}[key])))"
        )
    };
    let not_spec = json!(NOT_SPEC);
    [
        "request.operation != \"UPDATE\"".to_owned(),
        // A Scale of 0 can hide a change, so /scale is always judged.
        "(has(request.subResource) && request.subResource != \"\")".to_owned(),
        format!("object.exists(key, !(key in {not_spec}) && !(key in oldObject && object[key] == oldObject[key]))"),
        format!("oldObject.exists(key, !(key in {not_spec}) && !(key in object))"),
        "has(object.metadata.labels) != has(oldObject.metadata.labels)".to_owned(),
        "(has(object.metadata.labels) && object.metadata.labels != oldObject.metadata.labels)".to_owned(),
        has_annotation_unlike("object", "oldObject"),
        has_annotation_unlike("oldObject", "object"),
    ]
    .join(" || ")
}

/// The kinds that each grant lets the policy ask for, and the RBAC behind them. The grant named "" cannot be withheld.
fn access_by_grant(all: &[Grant]) -> Value {
    let access = |name: Option<&'static str>| {
        let kinds = Vec::from_iter(all.iter().filter(|grant| grant.add_on == name));
        let mut by_group: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
        for grant in &kinds {
            by_group.entry((grant.group(), grant.verbs)).or_default().insert(grant.plural);
        }
        if name.is_none() {
            by_group.insert(("authorization.k8s.io", &["create"]), ["subjectaccessreviews"].into());
        }
        let rbac = by_group
            .iter()
            .map(|((group, verbs), plurals)| json!({"apiGroups": [group], "resources": plurals, "verbs": verbs}));
        (name.unwrap_or_default(), json!({"kinds": kinds, "rbac": Value::from_iter(rbac)}))
    };
    BTreeSet::from_iter(all.iter().map(|grant| grant.add_on)).into_iter().map(access).collect()
}

/// The text that some value must be.
pub struct Form {
    /// A regular expression that Rust, Go and JavaScript read alike.
    pub pattern: &'static str,
    pub in_words: &'static str,
}

pub const NAMESPACE: Form = Form {
    pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$",
    in_words: "a namespace's name has up to 63 lower-case letters, digits and dashes, with no dash at either end",
};

pub const SERVICE_ACCOUNT: Form = Form {
    pattern: r"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$",
    in_words: "write it as NAMESPACE/NAME, in lower-case letters, digits and inner dashes. \
        No account has any other name, and without RBAC for the right one the policy server's lists hang",
};

/// Kubewarden puts the name into a label.
pub const POLICY_SERVER: Form = Form {
    pattern: "^[a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?$",
    in_words: "a PolicyServer's name has up to 63 lower-case letters, digits and inner dashes or dots, such as default",
};

/// Kubewarden takes an address without a scheme as one in a registry.
pub const MODULE: Form = Form {
    pattern: r"^(file:///[^\n]+|((registry|https?)://)?([A-Za-z0-9][-.A-Za-z0-9_]*|\[[0-9A-Fa-f:]+\])(:[0-9]+)?/[^\s/]\S*)$",
    in_words: "write it as registry://HOST/PATH:TAG, https://HOST/PATH or file:///PATH. \
        A module that cannot be fetched stops the whole policy server",
};
