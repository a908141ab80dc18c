//! Command lines, variables and shell scripts. The input's parts are separated by NUL.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    let (name, value, image) = (parts.next(), parts.next(), parts.next());
    let (env, args) = (json!([{"name": "A", "value": "false"}, {"name": name, "value": value}]), Vec::from_iter(parts));
    replica_guard_fuzz::run(&json!({"image": image, "env": env, "args": args}));
    replica_guard_fuzz::run(&json!({"command": ["sh", "-c"], "env": env, "args": args}));
});
