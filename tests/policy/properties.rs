//! What must hold for any request, tried on seeded random ones. A failure prints its seed.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::harness::*;
use crate::random::*;

fn damage(rng: &mut Rng, node: &mut Value) {
    let children: Vec<&mut Value> = match node {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    match rng.choice(children).filter(|_| rng.u8(..8) > 0) {
        Some(child) => damage(rng, child),
        None => {
            *node = pick(
                rng,
                &[
                    json!(null),
                    json!(true),
                    json!(-1),
                    json!(i32::MAX),
                    json!(1e300),
                    json!(""),
                    json!("é$(%"),
                    json!("65535%"),
                    json!([]),
                    json!([[]]),
                    json!({}),
                ],
            )
        }
    }
}

#[test]
fn no_input_panics() {
    for_all_seeds(|rng| {
        let mut write = any_write(rng, true);
        let objects = &mut write.cluster.as_mut().unwrap().objects;
        if rng.bool() {
            write.request = create(pick(rng, objects)).request;
        }
        let neighbour = rng.usize(..objects.len());
        damage(rng, &mut objects[neighbour]["spec"]);
        damage(rng, &mut write.request["object"]);
        let mut settings = write.settings.clone();
        damage(rng, &mut settings);
        replica_guard::wapc::validate_settings(settings.to_string().as_bytes()).unwrap();
        write.send().body["code"] == 400
    });
}

#[test]
fn a_repair_is_idempotent_clears_its_finding_adds_no_denial_and_touches_nothing_else() {
    for_all_seeds(|rng| {
        let write = any_write(rng, true);
        let reply = write.send();
        let repaired = &reply.body["mutated_object"];
        if repaired.is_null() {
            return false;
        }
        let again = write.clone().set("object", repaired).send();
        assert!(again.is_accepted() && again.body["mutated_object"].is_null(), "{}", again.body);
        for rule in reply.outcome().split(", ").filter_map(|ruling| ruling.strip_prefix("fix ")) {
            let remaining = |reply: &Reply| reply.outcome().matches(&format!("warn {rule}")).count();
            assert_eq!(remaining(&again), remaining(&reply), "{}", again.body);
        }
        let container = "/spec/template/spec/containers/0";
        let repairable = [
            "/spec/replicas".to_owned(),
            "/spec/strategy".to_owned(),
            format!("{container}/args"),
            format!("{container}/env/0/value"),
        ];
        for change in json_patch::diff(&write.request["object"], repaired).iter() {
            assert!(repairable.iter().any(|path| change.path().as_str().starts_with(path)), "{change}");
        }
        true
    });
}

#[test]
fn an_unchanged_object_is_never_denied_by_default() {
    for_all_seeds(|rng| {
        let write = any_write(rng, false);
        let object = &write.request["object"];
        let touched = object.clone().with("spec.template.spec.terminationGracePeriodSeconds", 5);
        for new in [object.clone(), touched] {
            let reply = Write { request: update(object.clone(), new).request, ..write.clone() }.send();
            assert!(reply.is_accepted(), "{}", reply.body);
        }
        !write.send().is_accepted()
    });
}

#[test]
fn scale_and_the_direct_write_agree() {
    for_all_seeds(|rng| {
        let (old, count, neighbours, settings) =
            (any_workload(rng), rng.i64(0..6), any_neighbours(rng), any_settings(rng, false));
        let settings = with_selectors(rng, settings);
        let [direct, scaled] = [update(old.clone(), old.clone().with("spec.replicas", count)), scale(old, count)]
            .map(|write| Write { settings: settings.clone(), ..write }.beside(neighbours.clone()).send());
        assert_eq!(direct.body, scaled.body);
        !direct.is_accepted()
    });
}

#[test]
fn skipping_preflight_keeps_every_static_denial() {
    for_all_seeds(|rng| {
        let mut write = Write { settings: any_settings(rng, false), ..create(any_workload(rng)) };
        let alone = write.send();
        write.settings["preflight"] = json!("skip");
        let skipped = write.beside(any_neighbours(rng)).send();
        assert_eq!((skipped.outcome(), skipped.asked.len()), (alone.outcome(), 0));
        !alone.is_accepted()
    });
}

#[test]
fn the_order_of_lookup_results_does_not_matter() {
    for_all_seeds(|rng| {
        let mut write = any_write(rng, true);
        let before = write.send();
        write.cluster.as_mut().unwrap().objects.reverse();
        assert_eq!(write.send().body, before.body);
        !before.outcome().is_empty()
    });
}

#[test]
fn every_lookup_scope_gives_the_same_reply() {
    for_all_seeds(|rng| {
        let strangers = any_neighbours(rng).into_iter().filter(|object| object["kind"] != "Namespace");
        let strangers = Vec::from_iter(strangers.map(|object| object.with("metadata.namespace", "shop-2")));
        let mut write = any_write(rng, true).beside(strangers);
        if rng.bool() {
            write.request = create(pick(rng, &write.cluster.as_ref().unwrap().objects)).request;
        }
        let by_default = write.send();
        write.settings["lookupScope"] = json!("namespace");
        let by_namespace = write.send();
        assert_eq!(by_default.body, by_namespace.body);
        let mut in_namespace =
            by_default.asked.iter().filter(|query| query.name.is_none() && query.namespace.is_some());
        let granted = ["ResourceQuota", "LimitRange", "ScaledObject", "Canary", "Rollout", "DeploymentConfig"];
        assert!(in_namespace.all(|query| !granted.contains(&&*query.kind)));
        write.settings["lookupScope"] = json!("cluster");
        let by_cluster = write.send();
        assert_eq!(by_cluster.body, by_namespace.body);
        assert!(by_cluster.asked.iter().all(|query| query.name.is_some() || query.namespace.is_none()));
        by_cluster.asked != by_namespace.asked && !by_cluster.outcome().is_empty()
    });
}

/// With `preflight: required`, a rollout makes every look-up.
#[test]
fn the_lookups_that_a_rollout_spares_change_no_verdict() {
    let edits = [
        (CONTAINER, "image", "example.com/web:2"),
        (CONTAINER, "image", "example.com/other:1"),
        (CONTAINER, "image", "flagger:1.2.0"),
        (CONTAINER, "image", "quay.io/coreos/etcd:v3.5.0"),
        (CONTAINER, "name", "renamed"),
        (CONTAINER, "args", "[--leader-elect]"),
        (CONTAINER, "args", "[--leader-elect, --leader-election-id=web]"),
        (CONTAINER, "args", "[--leader-elect, --leader-election-id=web, --class=inner]"),
        (CONTAINER, "args", "[--leader-elect, --leader-election-namespace=locks]"),
        (CONTAINER, "args", "['--initial-cluster=a=http://web-0,b=http://web-1,c=http://web-2']"),
        (CONTAINER, "resources", "{requests: {cpu: 1, memory: 1Gi}}"),
        (CONTAINER, "resources", "{}"),
        (POD, "serviceAccountName", "other"),
        ("spec.template.metadata", "labels", "{app: other}"),
        ("spec.template.metadata", "labels", "{app: web}"),
        ("spec.template.metadata", "annotations", "{restartedAt: now}"),
        ("spec", "replicas", "2"),
    ];
    for_all_seeds(|rng| {
        let edit = |object: Value, rng: &mut Rng| {
            let (holder, key, value) = pick(rng, &edits);
            object.with_yaml(&format!("{holder}.{key}"), value)
        };
        let kind = pick(rng, &["Deployment", "StatefulSet"]);
        let old = edit(edit(any_workload(rng).with("kind", kind), rng), rng);
        let rival = deployment(1).named("rival").args(&["--leader-elect", "--leader-election-id=web"]);
        let mut neighbours = any_neighbours(rng);
        neighbours.retain(|object| (&object["kind"], &object["metadata"]["name"]) != (&old["kind"], &json!("web")));
        // Unless it is paused, a ScaledObject has an HPA.
        if neighbours.iter().any(|object| object["kind"] == "ScaledObject") {
            neighbours.push(hpa(1, 100).named("keda-hpa-web").owned_by("keda.sh/v1alpha1", "ScaledObject"));
        }
        neighbours.extend([rival, on_cpu(hpa(1, 9).named("cpu"))].into_iter().filter(|_| rng.bool()));
        let mut write = update(old.clone(), edit(old, rng)).beside(neighbours).refusing(&["update"][..rng.usize(..2)]);
        write.settings = any_settings(rng, true);
        write.settings["profile"] = json!(pick(rng, &["standard", "strict"]));
        for rule in ["election-rbac", "election-shared-lease", "autoscaler-no-request", "budget-missing"] {
            write.settings["rules"][rule] = json!("deny");
        }
        let sparing = write.send();
        write.settings["preflight"] = json!("required");
        let thorough = write.send();
        for key in ["accepted", "message", "mutated_object"] {
            assert_eq!(sparing.body[key], thorough.body[key], "{}", thorough.body);
        }
        sparing.asked.len() < thorough.asked.len()
    });
}
