//! `simulate` on small dumps. `tests/control-plane/14-drains.bats` compares it with real drains.

use replica_guard::simulation::Disturbance::{self, Drain, Loss};
use replica_guard_manifests::{Job, Provenance, Simulation, Source, simulate};
use serde_json::{Value, json};

const ZONE: &str = "topology.kubernetes.io/zone";

/// Nodes with 2 CPUs, each in the zone that its name starts with.
fn nodes(names: &[&str]) -> Vec<Value> {
    let node = |name: &&str| {
        json!({"apiVersion": "v1", "kind": "Node", "status": {"allocatable": {"cpu": "2"}},
            "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, ZONE: name[..1]}}})
    };
    names.iter().map(node).collect()
}

/// A workload, and a ready pod of it on each of `places`. A "Pod" has no owner.
fn running(kind: &str, name: &str, places: &[&str], spec: Value) -> Vec<Value> {
    let api_version = if kind == "Job" { "batch/v1" } else { "apps/v1" };
    let owners = json!([{"apiVersion": api_version, "kind": kind, "name": name, "controller": true}]);
    let mut template = json!({"metadata": {"labels": {"app": name}}, "spec": spec});
    let containers = &mut template["spec"]["containers"];
    *containers = Some(containers.take()).filter(Value::is_array).unwrap_or(json!([{"name": "main", "image": "web"}]));
    let pod = |(index, place): (usize, &&str)| {
        let mut pod = template.clone();
        (pod["apiVersion"], pod["kind"], pod["spec"]["nodeName"]) = (json!("v1"), json!("Pod"), json!(place));
        pod["metadata"]["name"] = json!(format!("{name}-{index}"));
        pod["metadata"]["ownerReferences"] = if kind == "Pod" { json!([]) } else { owners.clone() };
        pod["status"] = json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]});
        pod
    };
    let workload = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name},
        "spec": {"replicas": places.len(), "selector": {"matchLabels": {"app": name}}, "template": template}});
    places.iter().enumerate().map(pod).chain((kind != "Pod").then_some(workload)).collect()
}

fn web(places: &[&str], spec: Value) -> Vec<Value> {
    running("StatefulSet", "web", places, spec)
}

fn etcd(places: &[&str]) -> Vec<Value> {
    let members = "--initial-cluster=etcd-0=http://etcd-0:2380,etcd-1=http://etcd-1:2380,etcd-2=http://etcd-2:2380";
    let container = json!({"name": "etcd", "image": "quay.io/coreos/etcd:v3.6.0", "args": [members]});
    running("StatefulSet", "etcd", places, json!({"containers": [container]}))
}

fn budget(name: &str, app: &str, mut spec: Value) -> Vec<Value> {
    spec["selector"] = json!({"matchLabels": {"app": app}});
    vec![json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": name}, "spec": spec})]
}

fn with_first(mut objects: Vec<Value>, pointer: &str, value: &str) -> Vec<Value> {
    *objects[0].pointer_mut(pointer).unwrap() = json!(value);
    objects
}

fn run(objects: &[Vec<Value>], events: &[(Disturbance, &str)]) -> Result<Simulation, String> {
    let dump = json!({"apiVersion": "v1", "kind": "List", "items": objects.concat()});
    let job = Job::new(vec![Source::new("dump.json", dump.to_string())]);
    simulate(&job, &Provenance::default(), events, &[]).map_err(|problems| format!("{problems:?}"))
}

/// Each finding of one event on the Nodes a1, a2 and b1 must start with its line in `expected`, and hold the rest of it.
#[track_caller]
fn expect(event: (Disturbance, &str), objects: &[Vec<Value>], expected: &[(&str, &str)]) {
    let simulation = run(&[&[nodes(&["a1", "a2", "b1"])], objects].concat(), &[event]).unwrap();
    let impacts = &simulation.scenarios[0].impacts;
    let found = Vec::from_iter(impacts.iter().map(|impact| format!("{} {}", impact.outcome.name(), impact.name)));
    assert_eq!(found, Vec::from_iter(expected.iter().map(|(heading, _)| *heading)), "{impacts:#?}");
    for (impact, (_, words)) in impacts.iter().zip(expected) {
        assert!(impact.message.contains(words), "{}", impact.message);
    }
}

#[test]
fn a_budget_paces_a_drain_and_does_not_help_in_a_loss() {
    let together = || web(&["a1", "a1"], json!({}));
    let paced = [together(), budget("keep", "web", json!({"maxUnavailable": 1}))];
    expect((Drain, "a1"), &paced, &[]);
    expect((Loss, "a1"), &paced, &[("down web", "all its 2 ready pods")]);
    expect((Drain, "a1"), &[together()], &[("down web", "Add a PodDisruptionBudget")]);
    let tight = [together(), budget("keep", "web", json!({"minAvailable": "51%"}))];
    expect((Drain, "a1"), &tight, &[("blocked web", "\"keep\" (minAvailable 51%) needs 2 ready pods")]);
    expect((Drain, "b1"), &tight, &[]);
}

#[test]
fn a_drain_blocks_part_way_when_the_first_replacement_has_no_room() {
    let pinned = web(&["b1", "b1"], json!({"nodeSelector": {ZONE: "b"}}));
    expect(
        (Drain, "b1"),
        &[pinned, budget("keep", "web", json!({"maxUnavailable": 1}))],
        &[("blocked web", "A replacement would lift that"), ("stranded web", "no remaining node")],
    );
}

#[test]
fn a_drain_that_waits_for_missing_pods_is_not_told_to_change_the_count() {
    let mut one_of_three = web(&["a1", "a2", "b1"], json!({}));
    one_of_three.drain(1..3);
    let objects = [one_of_three, budget("keep", "web", json!({"minAvailable": 2}))];
    expect((Drain, "a1"), &objects, &[("blocked web", "Some of its pods do not exist")]);
}

#[test]
fn an_unhealthy_pod_goes_as_its_budget_allows() {
    let sick = || with_first(web(&["a1", "a2"], json!({})), "/status/conditions/0/status", "False");
    expect((Drain, "a1"), &[sick(), budget("keep", "web", json!({"minAvailable": 1}))], &[]);
    expect((Drain, "a2"), &[sick(), budget("keep", "web", json!({"minAvailable": 1}))], &[("blocked web", "ready")]);
    expect(
        (Drain, "a1"),
        &[sick(), budget("keep", "web", json!({"minAvailable": 2}))],
        &[("blocked web", "AlwaysAllow")],
    );
    let lenient = budget("keep", "web", json!({"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}));
    expect((Drain, "a1"), &[sick(), lenient], &[]);
}

#[test]
fn the_eviction_api_refuses_two_budgets_and_one_that_cannot_be_computed() {
    let loose = |name| budget(name, "web", json!({"maxUnavailable": 2}));
    let twice = [web(&["a1", "a2"], json!({})), loose("one"), loose("two")];
    expect((Drain, "a1"), &twice, &[("blocked web", "\"one\" and PodDisruptionBudget \"two\" both select it")]);
    let bare = || running("Pod", "web", &["a1", "a2"], json!({}));
    expect((Drain, "a1"), &[bare(), loose("one")], &[("blocked web-0", "whole number as minAvailable")]);
    expect((Drain, "a1"), &[bare(), budget("one", "web", json!({"minAvailable": 1}))], &[("down web-0", "no owner")]);
}

#[test]
fn daemon_set_mirror_and_finished_pods_are_left_out() {
    let mut mirror = running("Pod", "static", &["a1"], json!({}));
    mirror[0]["metadata"]["annotations"] = json!({"kubernetes.io/config.mirror": "1"});
    let finished = with_first(running("Job", "web", &["a1"], json!({})), "/status/phase", "Succeeded");
    let budgets = ["agent", "static", "web"].map(|app| budget(app, app, json!({"maxUnavailable": 0}))).concat();
    let objects = [running("DaemonSet", "agent", &["a1"], json!({})), mirror, finished, budgets];
    expect((Drain, "a1"), &objects, &[]);
    expect((Loss, "a1"), &objects, &[]);
}

#[test]
fn a_replacement_needs_free_cpu_a_domain_and_its_volume() {
    let asking = |cpu| json!({"containers": [{"name": "main", "resources": {"requests": {"cpu": cpu}}}]});
    expect((Loss, "a1"), &[web(&["a1", "a2", "b1"], asking("1"))], &[]);
    expect((Loss, "a1"), &[web(&["a1", "a2", "b1"], asking("1001m"))], &[("stranded web", "enough cpu")]);

    let term = json!({"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": ZONE});
    let apart = json!({"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    expect((Drain, "a1"), &[web(&["a1", "b1"], apart.clone())], &[]);
    expect((Drain, "b1"), &[web(&["a1", "b1"], apart)], &[("stranded web", "anti-affinity")]);

    let in_zone = json!([{"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["a"]}]}]);
    let storage = vec![
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": {"volumeName": "disk"}}),
        json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "disk"},
            "spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": in_zone}}}}),
    ];
    let stateful = [web(&["a1"], json!({"volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]})), storage];
    expect((Loss, "a1"), &stateful, &[("down web", "until a replacement is ready")]);
    expect((Loss, "a1,a2"), &stateful, &[("down web", "gets none back"), ("stranded web", "volume \"disk\"")]);
}

#[test]
fn three_etcd_members_with_two_in_one_zone_lose_their_quorum_only_with_that_zone() {
    let members = etcd(&["a1", "a2", "b1"]);
    // The pods alone show what they run.
    for members in [members.clone(), members[..3].to_vec()] {
        let scenarios = run(&[nodes(&["a1", "a2", "b1"]), members], &[]).unwrap().scenarios;
        assert_eq!(Vec::from_iter(scenarios.iter().map(|it| it.impacts.len())), [1, 0, 0, 0, 0, 0, 0, 0]);
        assert_eq!(scenarios[0].name, format!("lose {ZONE}=a"));
        assert_eq!(scenarios[0].impacts[0].outcome.name(), "quorum-lost");
    }
    let crowded = |limit: i64| [etcd(&["a1", "a1", "b1"]), budget("keep", "etcd", json!({"maxUnavailable": limit}))];
    expect((Drain, "a1"), &crowded(1), &[]);
    expect((Drain, "a1"), &crowded(2), &[("quorum-lost etcd", "PodDisruptionBudget \"keep\" lets too many go")]);
}

#[test]
fn the_holder_of_a_lease_fails_over() {
    let lease = json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": "lock"},
        "spec": {"holderIdentity": "web-1_7f3c", "leaseDurationSeconds": 137}});
    let objects = [web(&["a1", "a2"], json!({})), vec![lease]];
    expect((Drain, "a1"), &objects, &[]);
    expect((Drain, "a2"), &objects, &[("failover web", "137 s")]);
}

#[test]
fn nodes_are_chosen_by_name_or_by_selector() {
    let objects = [web(&["a1", "a2"], json!({}))];
    for both in ["a1,a2", "node/a1,node/a2", &format!("{ZONE}=a"), &format!("{ZONE} notin (b, c)"), "!spot"] {
        let lost = run(&[nodes(&["a1", "a2", "b1"]), objects[0].clone()], &[(Loss, both)]).unwrap();
        assert_eq!(lost.scenarios[0].impacts[0].outcome.name(), "down", "{both}");
    }
    expect((Loss, &format!("{ZONE}=a,kubernetes.io/hostname!=a2")), &objects, &[]);
    for (wrong, cause) in [("a9", "no Node has that name"), ("pool=none", "no Node has"), ("a b", "neither")] {
        assert!(run(&[nodes(&["a1"]), objects[0].clone()], &[(Drain, wrong)]).unwrap_err().contains(cause), "{wrong}");
    }
}

#[test]
fn input_that_cannot_be_simulated_says_how_to_make_a_dump() {
    let pods = web(&["a1"], json!({}));
    for (objects, cause) in [(pods.clone(), "no Nodes"), (nodes(&["a1"]), "no Pods")] {
        let said = run(&[objects], &[]).unwrap_err();
        assert!(said.contains(cause) && said.contains("kubectl get nodes,pods,pdb"), "{said}");
    }
    let broken = budget("keep", "web", json!({"minAvailable": "half"}));
    assert!(run(&[nodes(&["a1"]), pods, broken], &[]).unwrap_err().contains("spec.minAvailable"));
}

/// Gives each pod an owner of this kind, and more labels.
fn owned_by(api_version: &str, kind: &str, labels: Value, mut objects: Vec<Value>) -> Vec<Value> {
    objects.retain(|object| object["kind"] == "Pod");
    for pod in &mut objects {
        pod["metadata"]["ownerReferences"][0]["apiVersion"] = json!(api_version);
        pod["metadata"]["ownerReferences"][0]["kind"] = json!(kind);
        pod["metadata"]["labels"].as_object_mut().unwrap().extend(labels.as_object().unwrap().clone());
    }
    objects
}

#[test]
fn strimzi_controllers_vote_across_their_pools() {
    let pool = |name, places, is_controller: &str| {
        let labels = json!({"strimzi.io/cluster": "shop", "strimzi.io/controller-role": is_controller});
        owned_by("core.strimzi.io/v1", "StrimziPodSet", labels, running("StatefulSet", name, places, json!({})))
    };
    let first = || pool("first", &["a1", "a2", "b1"], "true");
    expect((Loss, "a1,a2"), &[first(), pool("second", &["b1", "b1"], "false")], &[("quorum-lost first", "Kafka")]);
    expect((Loss, "a1,a2"), &[first(), pool("second", &["b1", "b1"], "true")], &[]);
}

#[test]
fn cloudnativepg_moves_its_primary_if_it_has_a_standby() {
    let cluster = |places| {
        let mut pods = owned_by("postgresql.cnpg.io/v1", "Cluster", json!({}), web(places, json!({})));
        pods[0]["metadata"]["labels"] = json!({"app": "primary", "cnpg.io/instanceRole": "primary"});
        let mut budget = budget("primary", "primary", json!({"minAvailable": 1}));
        budget[0]["metadata"]["ownerReferences"] = pods[0]["metadata"]["ownerReferences"].clone();
        [pods, budget]
    };
    expect((Drain, "a1"), &cluster(&["a1", "b1"]), &[]);
    expect((Drain, "a1"), &cluster(&["a1"]), &[("blocked web", "Cluster \"web\" owns the budget")]);
}

#[test]
fn a_pod_that_runs_to_an_end_is_waited_for_and_is_never_down() {
    let task = || owned_by("tekton.dev/v1", "TaskRun", json!({}), web(&["a1"], json!({"restartPolicy": "Never"})));
    expect((Drain, "a1"), &[task()], &[]);
    let guarded = [task(), budget("keep", "web", json!({"minAvailable": 1}))];
    expect((Drain, "a1"), &guarded, &[("blocked web", "Let it finish first")]);
}

#[test]
fn a_failed_pod_is_not_one_to_bring_back() {
    // It is left over, beside the one pod that the workload asks for.
    let pods = || {
        let mut objects = with_first(web(&["a2", "a1"], json!({})), "/status/phase", "Failed");
        objects[2]["spec"]["replicas"] = json!(1);
        objects
    };
    expect((Drain, "a1"), &[pods()], &[("down web", "If it can run twice")]);
    let guarded = [pods(), budget("keep", "web", json!({"minAvailable": 1}))];
    expect((Drain, "a1"), &guarded, &[("blocked web", "accept a gap")]);
}

#[test]
fn a_spread_counts_only_the_pods_on_nodes_that_its_pod_could_use() {
    let spread = |policy: &str| json!([{"topologyKey": ZONE, "maxSkew": 1, "labelSelector": {"matchLabels": {"app": "web"}}, "nodeAffinityPolicy": policy}]);
    let outcomes = |policy| {
        let hosts = json!([{"key": "kubernetes.io/hostname", "operator": "In", "values": ["a1", "a2", "b1"]}]);
        let affinity = json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": hosts}]}}});
        let requests = json!([{"name": "main", "resources": {"requests": {"cpu": "2"}}}]);
        let spec = json!({"topologySpreadConstraints": spread(policy), "affinity": affinity, "containers": requests});
        let others = owned_by(
            "apps/v1",
            "StatefulSet",
            json!({"app": "web"}),
            running("StatefulSet", "other", &["a3", "a3"], json!({})),
        );
        let objects = [nodes(&["a1", "a2", "a3", "b1"]), web(&["a1", "b1"], spec), others];
        run(&objects, &[(Drain, "a1")]).unwrap().scenarios[0].impacts.len()
    };
    assert_eq!([outcomes("Honor"), outcomes("Ignore")], [0, 1]);
}

#[test]
fn a_lone_voter_is_not_told_to_become_two() {
    let lone =
        || running("StatefulSet", "etcd", &["a1"], json!({"containers": [{"name": "etcd", "image": "etcd:3.6"}]}));
    expect((Drain, "a1"), &[lone()], &[("down etcd", "3 members")]);
    expect(
        (Drain, "a1"),
        &[lone(), budget("keep", "etcd", json!({"minAvailable": 1}))],
        &[("blocked etcd", "3 members")],
    );
}
