//! The three waPC entry points.

use bumpalo::Bump;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use kubewarden_policy_sdk::wapc_guest::{self, CallResult};

use super::host::{self, HostCall};
use super::payload::{PAYLOAD, decode, describe};
use super::{response, sparing};
use crate::json::{Keep, Node};
use crate::request::Request;
use crate::settings::Settings;

#[allow(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
extern "C" fn wapc_init() {
    wapc_guest::register_function("validate", |payload| validate(payload, &host::call));
    wapc_guest::register_function("validate_settings", validate_settings);
    wapc_guest::register_function("protocol_version", kubewarden_policy_sdk::protocol_version_guest);
}

/// Answers a `validate` call, making look-ups through `call`.
pub fn validate(payload: &[u8], call: &HostCall) -> CallResult {
    let arena = Bump::with_capacity(payload.len() / 4);
    let response = decode(payload, PAYLOAD, &arena)
        .and_then(|(root, text)| respond(root, text, call, &arena).map_err(describe))
        .unwrap_or_else(|problem| response::refusal(400, &format!("[unreadable] the request {problem}.")));
    Ok(serde_json::to_vec(&response)?)
}

/// Fails where a repair has to copy a part of the object that was skipped at first, and cannot read it.
fn respond<'a>(
    root: Node<'a>,
    payload: &str,
    call: &'a HostCall,
    arena: &'a Bump,
) -> serde_json::Result<response::Response> {
    let settings = match Settings::read(root.get("settings"), arena) {
        Ok(settings) => settings,
        Err(invalid) => return Ok(response::refusal(500, &format!("invalid settings: {invalid}"))),
    };
    let request = match Request::from_admission(root.get("request")) {
        Ok(request) => request,
        Err(fault) => {
            let place = fault.path_in(root).map_or_else(|| "request".to_owned(), |path| path.to_string());
            return Ok(response::refusal(400, &format!("[unreadable] {place} {}.", fault.problem)));
        }
    };
    let host = host::Host::new(arena, call, settings.lookup_scope);
    let verdict = sparing::judge(&host, settings, &request);
    response::encode(&verdict, &request, &settings, payload)
}

/// Answers a `validate_settings` call. The SDK's helper would turn a type error into a trap-like dump of the payload.
pub fn validate_settings(payload: &[u8]) -> CallResult {
    let arena = Bump::new();
    let message = match decode(payload, Keep::All, &arena) {
        Ok((root, _)) => Settings::read(root, &arena).err().map(|invalid| invalid.to_string()),
        Err(problem) => Some(format!("the settings document {problem}")),
    };
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}
