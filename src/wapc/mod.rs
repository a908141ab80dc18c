//! The three waPC entry points. This folder is the only code that knows Kubewarden.

mod host;
mod response;

use bumpalo::Bump;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use kubewarden_policy_sdk::wapc_guest::{self, CallResult};

pub use host::HostCall;

use crate::json::{Decoder, Keep, Node};
use crate::{Engine, Request, Settings};

const PAYLOAD: Keep = Keep::Except(&[("request", REQUEST)]);
const REQUEST: Keep = Keep::Except(&[
    ("object", OBJECT),
    ("oldObject", OBJECT),
    ("options", Keep::Nothing),
    ("requestKind", Keep::Nothing),
    ("requestResource", Keep::Nothing),
]);

/// A Kubernetes object without its bookkeeping, which is usually most of its bytes. The spec is named so that each of
/// its members that an update leaves alone is read once.
const OBJECT: Keep = Keep::Except(&[("metadata", METADATA), ("spec", Keep::Except(&[])), ("status", Keep::Nothing)]);
const METADATA: Keep = Keep::Except(&[("annotations", ANNOTATIONS), ("managedFields", Keep::Nothing)]);
const ANNOTATIONS: Keep = Keep::Except(&[("kubectl.kubernetes.io/last-applied-configuration", Keep::Nothing)]);

#[allow(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
extern "C" fn wapc_init() {
    wapc_guest::register_function("validate", |payload| validate(payload, &host::call));
    wapc_guest::register_function("validate_settings", validate_settings);
    wapc_guest::register_function("protocol_version", kubewarden_policy_sdk::protocol_version_guest);
}

/// Answers a `validate` call, making look-ups through `call`.
pub fn validate(payload: &[u8], call: &HostCall) -> CallResult {
    let arena = Bump::with_capacity(payload.len());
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
    let verdict = Engine::new(arena, settings, host::Host::new(arena, call)).review(&request);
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

/// The tree, and the text that it was read from.
fn decode<'a>(bytes: &'a [u8], keep: Keep, arena: &'a Bump) -> Result<(Node<'a>, &'a str), String> {
    let text = simdutf8::basic::from_utf8(bytes).map_err(|_| "is not UTF-8")?;
    Ok((Decoder::new(arena).json_with_repeats(text, keep).map_err(describe)?, text))
}

fn describe(error: serde_json::Error) -> String {
    match error.to_string() {
        cause if cause.starts_with("recursion limit") => {
            "is nested more than 127 levels deep, which is too deep to read".to_owned()
        }
        cause => format!("is not valid JSON: {cause}"),
    }
}
