use serde_json::{Value, json};

use crate::fixtures::*;
use crate::harness::*;

const MIN_2: &str = "bounds: [{min: 2}]";

#[test]
fn an_unreadable_field_is_named() {
    let container = |field| format!("spec.template.spec.containers[0].{field}");
    for (object, path) in [
        (deployment(1).with("spec.replicas", -1), "spec.replicas".to_owned()),
        (deployment(1).with("spec.replicas", 1.5), "spec.replicas".to_owned()),
        (deployment(1).with("spec.replicas", 1_i64 << 40), "spec.replicas".to_owned()),
        (deployment(1).with("spec", "text"), "spec".to_owned()),
        (deployment(1).labelled("{a.b/c: 1}"), "metadata.labels[\"a.b/c\"]".to_owned()),
        (
            deployment(1).annotated("replica-guard/election", "on"),
            "metadata.annotations[\"replica-guard/election\"]".to_owned(),
        ),
        (
            deployment(1).with("spec.strategy.rollingUpdate.maxSurge", "many"),
            "spec.strategy.rollingUpdate.maxSurge".to_owned(),
        ),
        (running(1, "args: text"), container("args")),
        (running(1, "env: [{name: A, value: true}]"), container("env[0].value")),
        (hpa(1, 2).with("spec.maxReplicas", "2"), "spec.maxReplicas".to_owned()),
        (budget("minAvailable: half"), "spec.minAvailable".to_owned()),
        (
            budget("maxUnavailable: 1").with_yaml("spec.selector.matchExpressions", "[{key: a, operator: Near}]"),
            "spec.selector.matchExpressions[0]".to_owned(),
        ),
    ] {
        create(object).gives("deny unreadable").with_code(400).saying(&format!("[unreadable] {path} "));
    }
    scale(deployment(1), 2)
        .set("object.spec.replicas", "2")
        .gives("deny unreadable")
        .saying("spec.replicas must be a whole number");
}

#[test]
fn an_incomplete_request_is_refused() {
    create(deployment(1)).set("object", ()).gives("deny unreadable").saying("request lacks object.");
    create(deployment(1)).set("operation", "UPDATE").gives("deny unreadable").saying("request lacks oldObject.");
    for payload in [&b""[..], b"[]", b"{}", b"\xff", b"{\"request\": 1}"] {
        let reply: Value =
            serde_json::from_slice(&replica_guard::wapc::validate(payload, &|_, _| unreachable!()).unwrap()).unwrap();
        assert_eq!((&reply["accepted"], &reply["code"]), (&json!(false), &json!(400)), "{reply}");
    }
}

#[test]
fn a_deep_status_matters_only_to_a_repair() {
    let object = elected(1).with("status", (0..200).fold(json!(1), |inner, _| json!([inner])));
    create(object.clone()).gives("warn election-redundant");
    create(object).under("rules: {election-redundant: fix}").gives("deny unreadable").with_code(400).saying("too deep");
}

#[test]
fn replacing_an_unreadable_object_is_not_blocked() {
    update(deployment(2).annotated("replica-guard/election", "typo"), deployment(2)).gives("");
    update(deployment(2).with("spec.replicas", "two"), deployment(2)).gives("");
}

#[test]
fn status_passes_but_a_terminating_object_does_not() {
    update(deployment(2), deployment(1)).set("subResource", "status").under(MIN_2).gives("");
    update(deployment(2), deployment(1).with("metadata.deletionTimestamp", "2026-01-01T00:00:00Z"))
        .under(MIN_2)
        .gives("deny replica-bounds");
    scale(workload("apps/v1", "ReplicaSet", 2).owned_by("apps/v1", "Deployment"), 1).under(MIN_2).gives("");
}

#[test]
fn an_audit_puts_warnings_in_the_message_and_repairs_nothing() {
    assert!(audit(elected(1)).gives("warn election-redundant").message().starts_with("[election-redundant] "));
    audit(deployment(1)).under("bounds: [{min: 2}], rules: {replica-bounds: fix}").gives("deny replica-bounds");
    audit(deployment(0)).beside([canary()]).under(MIN_2).gives("");
}

#[test]
fn a_warning_is_one_line_of_at_most_256_bytes() {
    let reply = create(deployment(1).named(&"é\n".repeat(200)))
        .under("bounds: [{min: 2}], rules: {replica-bounds: warn}")
        .gives("warn replica-bounds");
    assert!(reply.warnings()[0].ends_with("... Raise it to 2.") && !reply.warnings()[0].contains('\n'));
}
