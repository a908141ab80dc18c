//! Sends a write to the policy.

use serde_json::{Value, json};
use testhost::lookups::{Grant, Lookups, Query, Source};
use testhost::manifests::Manifests;
use testhost::requests;

use crate::fixtures::{Tweak, yaml};

#[derive(Clone)]
pub struct Write {
    pub request: Value,
    pub settings: Value,
    /// `None` grants nothing.
    pub cluster: Option<Manifests>,
    pub grants: Option<Vec<Grant>>,
}

fn write(request: Value) -> Write {
    Write { request, settings: json!({}), cluster: Some(Manifests::default()), grants: None }
}

pub fn create(object: Value) -> Write {
    write(requests::write(&object, None))
}

pub fn update(old: Value, new: Value) -> Write {
    write(requests::write(&new, Some(&old))).beside([old])
}

pub fn scale(parent: Value, count: i64) -> Write {
    write(requests::scale(&parent, count)).beside([parent])
}

/// A stored object, as the audit scanner sends it.
pub fn audit(object: Value) -> Write {
    let (kind, object) = (object["kind"].clone(), object.with("metadata.uid", "own-uid"));
    create(object).set("userInfo", json!({})).set("uid", "own-uid").set("resource.resource", kind)
}

impl Write {
    pub fn set(self, path: &str, value: impl serde::Serialize) -> Self {
        Self { request: self.request.with(path, value), ..self }
    }

    pub fn under(self, settings: &str) -> Self {
        Self { settings: yaml(&format!("{{{settings}}}")), ..self }
    }

    pub fn by(self, user: &str) -> Self {
        self.set("userInfo.username", user)
    }

    pub fn beside(mut self, objects: impl IntoIterator<Item = Value>) -> Self {
        self.cluster.get_or_insert_default().objects.extend(objects);
        self
    }

    pub fn granted_nothing(self) -> Self {
        Self { cluster: None, ..self }
    }

    pub fn granted_only(self, kinds: &[(&str, &str)]) -> Self {
        Self {
            grants: Some(
                kinds
                    .iter()
                    .map(|(api_version, kind)| Grant { api_version: (*api_version).into(), kind: (*kind).into() })
                    .collect(),
            ),
            ..self
        }
    }

    pub fn in_an_outage(mut self) -> Self {
        self.cluster.get_or_insert_default().is_unreachable = true;
        self
    }

    pub fn refusing(mut self, verbs: &[&str]) -> Self {
        self.cluster.get_or_insert_default().refused_verbs = verbs.iter().map(ToString::to_string).collect();
        self
    }

    pub fn send(&self) -> Reply {
        let lookups = Lookups::recording(
            self.cluster.clone().map(|cluster| Box::new(cluster) as Box<dyn Source>),
            self.grants.clone(),
        );
        let payload = serde_json::to_vec(&json!({"request": self.request, "settings": self.settings})).unwrap();
        let reply =
            replica_guard::wapc::validate(&payload, &|operation, query| lookups.answer(operation, query)).unwrap();
        let reply = Reply { body: serde_json::from_slice(&reply).unwrap(), asked: lookups.asked() };
        assert!(!reply.message().starts_with("invalid settings"), "{}", reply.message());
        assert!(reply.warnings().iter().all(|warning| warning.len() <= 256), "{}", reply.body);
        assert!(
            reply.asked.iter().enumerate().all(|(position, query)| !reply.asked[..position].contains(query)),
            "a query was repeated"
        );
        reply
    }

    /// Asserts the outcome, such as `deny replica-bounds, warn election-overlap`, or `""` for silence.
    #[track_caller]
    pub fn gives(&self, outcome: &str) -> Reply {
        let reply = self.send();
        assert_eq!(reply.outcome(), outcome, "\nreply: {}\nrequest: {}", reply.body, self.request);
        reply
    }
}

pub struct Reply {
    pub body: Value,
    pub asked: Vec<Query>,
}

impl Reply {
    pub fn message(&self) -> &str {
        self.body["message"].as_str().unwrap_or_default()
    }

    pub fn warnings(&self) -> Vec<&str> {
        self.body["warnings"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
    }

    pub fn is_accepted(&self) -> bool {
        self.body["accepted"] == true
    }

    pub fn denials(&self) -> Vec<&str> {
        if self.is_accepted() { Vec::new() } else { requests::rule_ids(self.message()) }
    }

    pub fn outcome(&self) -> String {
        let warned = self.warnings().into_iter().map(|text| {
            format!("{} {}", if text.contains("] repaired: ") { "fix" } else { "warn" }, requests::rule_ids(text)[0])
        });
        self.denials().iter().map(|rule| format!("deny {rule}")).chain(warned).collect::<Vec<_>>().join(", ")
    }

    /// Asserts that the message or a warning holds this text.
    #[track_caller]
    pub fn saying(self, text: &str) -> Self {
        assert!(
            self.warnings().into_iter().chain([self.message()]).any(|said| said.contains(text)),
            "{text:?} is not in {}",
            self.body
        );
        self
    }

    #[track_caller]
    pub fn storing(self, object: Value) -> Self {
        assert_eq!(self.body["mutated_object"], object);
        self
    }

    #[track_caller]
    pub fn with_code(self, code: u16) -> Self {
        assert_eq!(self.body["code"], code, "{}", self.body);
        self
    }
}
