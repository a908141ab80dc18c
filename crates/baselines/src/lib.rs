//! A policy that does nothing and, with the `typed` feature, one rule written the usual way: on the SDK's request type
//! and a typed Deployment.

use k8s_openapi::api::apps::v1::Deployment;
use kubewarden_policy_sdk::request::ValidationRequest;
use kubewarden_policy_sdk::wapc_guest::{CallResult, register_function};
use kubewarden_policy_sdk::{accept_request, protocol_version_guest, reject_request};

#[derive(Default, serde::Deserialize)]
struct Settings {}

#[allow(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
extern "C" fn wapc_init() {
    register_function("validate", |payload| {
        if cfg!(feature = "typed") { require_two_replicas(payload) } else { accept_request() }
    });
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.to_vec()));
    register_function("protocol_version", protocol_version_guest);
}

fn require_two_replicas(payload: &[u8]) -> CallResult {
    let deployment: Deployment = serde_json::from_value(ValidationRequest::<Settings>::new(payload)?.request.object)?;
    match deployment.spec.and_then(|spec| spec.replicas).unwrap_or(1) {
        2.. => accept_request(),
        _ => reject_request(Some("fewer than 2 replicas".into()), None, None, None),
    }
}
