use serde_json::Value;

use crate::fixtures::yaml;

fn complaint(settings: &str) -> Option<String> {
    let reply = replica_guard::wapc::validate_settings(yaml(settings).to_string().as_bytes()).unwrap();
    let reply: Value = serde_json::from_slice(&reply).unwrap();
    assert_eq!(reply["valid"], reply["message"].is_null());
    reply["message"].as_str().map(String::from)
}

/// The chart's tests read the same file. Each paragraph is a line of settings, and the message that they draw.
#[test]
fn each_fault_has_its_path_and_a_remedy() {
    for paragraph in include_str!("../invalid-settings.txt").trim_end().split("\n\n") {
        let (settings, message) = paragraph.split_once('\n').unwrap();
        assert_eq!(complaint(settings).as_deref(), Some(message));
    }
}

#[test]
fn a_fault_inside_an_entry_has_its_path() {
    for (keys, message) in [
        ("replicasPath: spec.size, votes: {holds: raft}", "votes: needs a path or a setting"),
        ("replicasPath: spec.size, votes: {setting: --raft}", "votes.setting: is for programs"),
        ("replicasPath: spec.size, needs: [{count: 2}]", "needs[0]: needs either breaks or fragile"),
        ("replicasPath: spec.size, needs: [{count: 2, among: dta, breaks: it stops}]", "needs[0]: can count no pool"),
        ("pools: [{replicasPath: spec.size}], fixed: {breaks: it stops}", "fixed: is about one count"),
        ("replicasPath: spec.size, needs: [{count: 2, among: data, breaks: it stops}]", "needs[0]: can count no pool"),
        ("pools: [{replicasPath: spec.a}, {replicasPath: spec.b}]", "pools[1]: needs a name"),
        ("pools: [{name: a, replicasPath: spec.size}], scale: b", "scale: must be false, or the name of a pool"),
    ] {
        let complaint =
            complaint(&format!("customKinds: [{{group: example.com, kind: Store, plural: stores, {keys}}}]")).unwrap();
        assert!(complaint.starts_with(&format!("customKinds[0].{message}")), "{complaint}");
    }
}

#[test]
fn empty_keys_and_unknown_kinds_are_valid() {
    for settings in
        ["{}", "{rules: null, bounds: null}", "bounds: [{match: {kinds: [Widget.example.com, Pod]}, max: 3}]"]
    {
        assert_eq!(complaint(settings), None);
    }
}

#[test]
fn the_settings_in_the_manual_are_valid() {
    for page in [
        include_str!("../../docs/settings.md"),
        include_str!("../../docs/installation.md"),
        include_str!("../../README.md"),
    ] {
        let blocks: Vec<&str> = page.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!blocks.is_empty());
        // tests/chart.bats renders the chart's values.
        let settings = blocks.into_iter().filter(|block| !block.starts_with("# values.yaml"));
        settings.for_each(|block| assert_eq!(complaint(block), None, "{block}"));
    }
}
