//! The whole payload of `validate`.
#![no_main]

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    replica_guard_fuzz::validate(payload);
});
