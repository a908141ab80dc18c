//! Globs, ranges and paths. The input's parts are separated by NUL.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [glob, name, path, ref ranges @ ..] = Vec::from_iter(text.split('\0'))[..] else { return };
    let kind = json!({"group": "a", "kind": "A", "plural": "as", "replicasPath": path, "defaultReplicas": 4});
    let limits = json!({"match": {"kinds": ["A"], "names": [glob]}, "min": 5, "allowed": Some(ranges).filter(|ranges| !ranges.is_empty())});
    let settings = json!({"customKinds": [kind], "bounds": [limits], "rules": {"replica-bounds": "fix"}});
    replica_guard_fuzz::create("a", &json!({"kind": "A", "metadata": {"name": name}, "spec": {"a": {}}}), &settings);
});
