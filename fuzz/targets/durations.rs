//! Go durations, against programs that derive one timing from another.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let timings = ["lease-duration", "renew-deadline", "retry-period"].into_iter().zip(text.split(','));
    let args = Vec::from_iter(
        timings.filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("--leader-elect-{name}={value}")),
    );
    for image in ["kyverno/kyverno", "datadog/operator"] {
        replica_guard_fuzz::run(&serde_json::json!({"image": image, "args": args}));
    }
});
