//! The engine, for JavaScript.

use replica_guard::rules::{RULES, Rule};
use replica_guard_manifests::{Inspection, Job, Problem, Source, read_documents};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Options")]
    pub type JsOptions;
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    settings: Option<String>,
    against: Option<String>,
    context: Option<String>,
    namespace: Option<String>,
    user: Option<String>,
    groups: Option<Vec<String>>,
    skip_preflight: Option<bool>,
}

/// Judges manifests as the admission policy would. Throws an `InputError` if they cannot be read.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn check(manifests: String, options: Option<JsOptions>) -> Result<JsValue, JsValue> {
    let checked = replica_guard_manifests::check(&job(manifests, options)?);
    answer(checked.map(|report| json!({"findings": report.findings, "summary": report.summary})))
}

/// Makes the repairs of the rules that the settings put on "fix". Throws as `check` does.
#[wasm_bindgen(unchecked_return_type = "Fixed")]
pub fn fix(manifests: String, options: Option<JsOptions>) -> Result<JsValue, JsValue> {
    let fixed = replica_guard_manifests::fix(&job(manifests, options)?);
    answer(fixed.map(|(text, report)| {
 json!({"text": text, "findings": report.findings, "summary": report.summary, "remarks": report.remarks})}))
}

/// The same as `fix`, with remarks and how each object was judged. Input with no manifest is no fault.
#[wasm_bindgen(unchecked_return_type = "Inspection")]
pub fn inspect(manifests: String, options: Option<JsOptions>) -> Result<JsValue, JsValue> {
    let job = job(manifests, options)?;
    answer(replica_guard_manifests::inspect(&job).map(|inspection| described(inspection, &job)))
}

/// Every rule, with what `replica-guard explain` says of it.
#[wasm_bindgen(unchecked_return_type = "Rule[]")]
pub fn rules() -> Result<JsValue, JsValue> {
    let described = |Rule { id, finds, explanation, remedy, repair, .. }: &Rule| json!({"id": id, "finds": finds, "explanation": explanation, "remedy": remedy, "repair": repair});
    answer(Ok(Value::from_iter(RULES.iter().map(described))))
}

fn described(Inspection { text, report, objects, stored }: Inspection, job: &Job) -> Value {
    json!({
        "text": text,
        "findings": report.findings,
        "notes": report.notes,
        "summary": report.summary,
        "remarks": report.remarks,
        "objects": objects,
        "stored": stored,
        "usesAgainst": !job.against.is_empty(),
    })
}

fn job(manifests: String, options: Option<JsOptions>) -> Result<Job, JsValue> {
    // Read directly into the struct, a misspelt option would go unnoticed.
    let options: Option<serde_json::Value> =
        options.map(|options| serde_wasm_bindgen::from_value(options.into())).transpose()?;
    let options: Options = options.map(serde_json::from_value).transpose().map_err(JsError::from)?.unwrap_or_default();
    let source = |name, text: Option<String>| text.map(|text| Source::new(name, text));
    let defaults = Job::new(vec![Source::new("manifests", manifests)]);
    Ok(Job {
        unseen: Vec::new(),
        settings: source("settings", options.settings),
        // An empty box says nothing of what is stored, where an empty file says that nothing is.
        against: Vec::from_iter(source("against", options.against).filter(|against| !is_blank(against))),
        context: Vec::from_iter(source("context", options.context)),
        namespace: options.namespace.unwrap_or(defaults.namespace),
        user: options.user.unwrap_or_default(),
        groups: options.groups.unwrap_or_default(),
        skip_preflight: options.skip_preflight.unwrap_or_default(),
        inputs: defaults.inputs,
    })
}

/// Whether it holds nothing but comments and document markers.
fn is_blank(source: &Source) -> bool {
    read_documents(source).is_ok_and(|documents| documents.is_empty())
}

fn answer(result: Result<impl Serialize, Vec<Problem>>) -> Result<JsValue, JsValue> {
    let plain_objects = serde_wasm_bindgen::Serializer::json_compatible();
    match result {
        Ok(value) => Ok(value.serialize(&plain_objects)?),
        Err(problems) => {
            let error = js_sys::Error::new(&problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
            js_sys::Reflect::set(&error, &"problems".into(), &problems.serialize(&plain_objects)?)?;
            Err(error.into())
        }
    }
}
