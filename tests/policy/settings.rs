use serde_json::Value;

use crate::fixtures::yaml;

fn complaint(settings: &str) -> Option<String> {
    let reply = replica_guard::wapc::validate_settings(yaml(settings).to_string().as_bytes()).unwrap();
    let reply: Value = serde_json::from_slice(&reply).unwrap();
    assert_eq!(reply["valid"], reply["message"].is_null());
    reply["message"].as_str().map(String::from)
}

#[test]
#[rustfmt::skip]
fn each_fault_has_its_path_and_a_remedy() {
    for (settings, message) in [
        ("[]", "the settings must be a map, not a list"),
        ("bound: []", "bound: unknown key \"bound\"; did you mean \"bounds\"?"),
        ("bounds: [{match: {colour: red}, min: 1}]", "bounds[0].match.colour: unknown key \"colour\"; the keys are kinds, names, namespaces, labelSelector, namespaceSelector"),
        ("rules: {quorum-even: off}", "rules.quorum-even: must be one of deny, warn, fix, ignore"),
        ("rules: {quorum-even: fix}", "rules.quorum-even: \"quorum-even\" has no repair, so fix is not valid; use deny, warn or ignore"),
        ("preflight: skipp", "preflight: must be one of auto, required, skip (did you mean \"skip\"?)"),
        ("bounds: [{min: -1}]", "bounds[0].min: must be a whole number from 0 to 2147483647"),
        ("bounds: [{min: 1}, {min: 5, max: 2}]", "bounds[1]: min 5 is above max 2; lower min or raise max"),
        ("bounds: [{allowed: [5-3]}]", "bounds[0].allowed[0]: runs backwards; write \"3-5\""),
        ("bounds: [{allowed: [odd]}]", "bounds[0].allowed[0]: must be a count such as 3, or a range such as \"3-5\""),
        ("bounds: [{allowed: []}]", "bounds[0].allowed: permits no count; list at least one, or remove the key"),
        ("bounds: [{min: 4, allowed: [1, 3]}]", "bounds[0]: no count in allowed lies between min and max; widen one of them"),
        ("bounds: [{allowed: [2, 4], quorum: true}]", "bounds[0]: a quorum needs an odd count, and these limits permit none"),
        ("bounds: [{min: 2, max: 3, minAutoscalerSpread: 2}]", "bounds[0]: no range within these limits is as wide as minAutoscalerSpread"),
        ("bounds: [{match: {names: [a]}}]", "bounds[0]: sets nothing; give it a key such as min, or remove it"),
        ("bounds: [{match: {names: []}, min: 1}]", "bounds[0].match.names: is an empty list, which matches nothing; fill it in or remove the key"),
        ("bounds: [{match: {kinds: [deployments]}, min: 1}]", "bounds[0].match.kinds[0]: unknown kind \"deployments\"; did you mean \"Deployment\"? Add others to customKinds"),
        ("bounds: [{match: {labelSelector: {matchExpressions: [{key: a, operator: In}]}}, min: 1}]", "bounds[0].match.labelSelector.matchExpressions[0]: In and NotIn need at least one of values"),
        ("overrides: [{users: [a], rules: {'*': warn}}]", "overrides[0]: needs \"reason\". Why the override exists"),
        ("overrides: [{reason: a, match: {labelSelector: {}}, rules: {'*': warn}}]", "overrides[0]: needs users, groups or match; to change a rule everywhere, use the top-level rules"),
        ("overrides: [{reason: a, users: [a], rules: {}}]", "overrides[0].rules: names no rule; add one, or \"*\" for all"),
        ("customKinds: [{group: a.io, kind: A, plural: as}]", "customKinds[0]: needs \"replicasPath\", because A.a.io is not in the catalog"),
        ("customKinds: [{group: a.io, kind: A, plural: as, replicasPath: 'spec.pools[0].size'}]", "customKinds[0].replicasPath: must be field names joined by dots, such as spec.members; lists are not supported"),
        ("programs: [{image: a, flag: --ha, env: HA}]", "programs[0]: has both flag and env; keep the one that the program reads"),
        ("programs: [{image: a, flag: --ha=true}]", "programs[0].flag: must be a flag with its dashes and no value, such as --ha"),
        ("programs: [{image: a, flag: --ha, election: singleton}]", "programs[0]: a singleton cannot elect, so it has no switch; use election: disabled, or remove the switch"),
    ] {
        assert_eq!(complaint(settings).as_deref(), Some(message));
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
        blocks.into_iter().for_each(|block| assert_eq!(complaint(block), None, "{block}"));
    }
}
