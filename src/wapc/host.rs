//! Look-ups through the Kubewarden host, whose errors are plain strings.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use bumpalo::Bump;
use kubewarden_policy_sdk::host_capabilities::kubernetes as sdk;
use kubewarden_policy_sdk::wapc_guest;

use super::payload::{OBJECT, WITH_STATUS, decode};
use crate::cluster::{Cluster, LeaseAccess, LookupError, Resource};
use crate::json::{Json, Keep, Node};
use crate::k8s::meta;
use crate::settings::LookupScope;

/// Sends an operation and its payload to the host's `kubernetes` capability.
pub type HostCall<'h> = dyn Fn(&str, &[u8]) -> Result<Vec<u8>, String> + 'h;

pub(super) fn call(operation: &str, payload: &[u8]) -> Result<Vec<u8>, String> {
    wapc_guest::host_call("kubewarden", "kubernetes", operation, payload).map_err(|error| error.to_string())
}

/// The name in a get that only asks whether a kind is served. No object needs to have it.
const PROBE: &str = "replica-guard-probe";

/// `None` where the object does not exist.
type Answer<'a> = Result<Option<Node<'a>>, LookupError>;

pub(super) struct Host<'a> {
    pub arena: &'a Bump,
    call: &'a HostCall<'a>,
    scope: LookupScope,
    /// The host logs each refusal as a violation, so an operation that it refuses is not tried again.
    refused: RefCell<[&'static str; 4]>,
    /// The first failure. No look-up follows it, because an API server in trouble is slow to fail, and a policy that runs
    /// out of time denies the write.
    outage: OnceCell<LookupError>,
    /// By query, for a request that is judged twice.
    answers: RefCell<Vec<(Vec<u8>, Answer<'a>)>>,
}

/// Whether a cluster may lack the kind. Kubernetes' own groups have no dot, or end in `.k8s.io`.
pub(super) fn is_add_on(resource: Resource) -> bool {
    let (group, _) = meta::split_api_version(resource.api_version);
    group.contains('.') && !group.ends_with(".k8s.io")
}

impl<'a> Host<'a> {
    pub fn new(arena: &'a Bump, call: &'a HostCall<'a>, scope: LookupScope) -> Self {
        let (refused, outage, answers) = Default::default();
        Self { arena, call, scope, refused, outage, answers }
    }

    /// Whether to have the host keep one watch on the kind, in place of one in each namespace. Each watch that it opens
    /// can hang a later look-up, so by default a grant adds no watch for each namespace.
    fn watches_once(&self, resource: Resource) -> bool {
        let is_of_a_grant = is_add_on(resource) || matches!(resource.kind, "ResourceQuota" | "LimitRange");
        self.scope == LookupScope::Cluster || (self.scope == LookupScope::Mixed && is_of_a_grant)
    }

    fn items(
        &self,
        operation: &'static str,
        query: serde_json::Result<Vec<u8>>,
        resource: Resource,
    ) -> Result<&'a [Json<'a>], LookupError> {
        let keep = Keep::Except(if reads_status(resource) { &[("items", WITH_STATUS)] } else { &[("items", OBJECT)] });
        match self.ask(operation, query, keep)?.map(|list| list.get("items")) {
            Some(Json::List(items)) => Ok(items),
            _ => Err(malformed()),
        }
    }

    fn ask(&self, operation: &'static str, query: serde_json::Result<Vec<u8>>, keep: Keep) -> Answer<'a> {
        let query = query.map_err(|error| LookupError::Failed(error.to_string()))?;
        if let Some((_, answer)) = self.answers.borrow().iter().find(|(asked, _)| *asked == query) {
            return answer.clone();
        }
        if self.refused.borrow().contains(&operation) {
            return Err(LookupError::NotGranted);
        }
        if let Some(outage) = self.outage.get() {
            return Err(outage.clone());
        }
        let answer = match (self.call)(operation, &query) {
            Ok(reply) => {
                let reply = decode(self.arena.alloc_slice_copy(&reply), keep, self.arena);
                reply.map(|(root, _)| Some(root)).map_err(|problem| LookupError::Failed(format!("the reply {problem}")))
            }
            Err(text) => classify(&text).inspect_err(|error| {
                if text.contains("host capability. The violation") {
                    let mut refused = self.refused.borrow_mut();
                    refused.rotate_right(1);
                    refused[0] = operation;
                // RBAC refuses at once, and only that kind.
                } else if matches!(error, LookupError::Failed(_)) && !text.contains(": Forbidden") {
                    self.outage.get_or_init(|| error.clone());
                }
            }),
        };
        self.answers.borrow_mut().push((query, answer.clone()));
        answer
    }
}

fn classify<'a>(text: &str) -> Answer<'a> {
    // "Cannot find" begins both "no such object" and "no such kind". "error finding resource" wraps outages too.
    let is_unserved = text.contains("404 page not found") || text.contains("code: 404");
    Err(if text.contains("has not been granted access") {
        LookupError::NotGranted
    } else if text.contains("Cannot find ") && text.contains(" named '") {
        return Ok(None);
    } else if text.contains("Cannot find resource ") || is_unserved {
        LookupError::NotInstalled
    } else {
        // A backtrace may follow the first line.
        let line = text.lines().next().unwrap_or_default();
        LookupError::Failed(
            line.trim_start_matches("Host error: ").trim_start_matches("Callback evaluation failure: ").to_owned(),
        )
    })
}

fn masks(resource: Resource) -> Option<BTreeSet<String>> {
    let mut masks = BTreeSet::new();
    masks.extend(resource.fields.iter().map(ToString::to_string));
    Some(masks)
}

fn reads_status(resource: Resource) -> bool {
    resource.fields.iter().any(|field| field.starts_with("status"))
}

fn malformed() -> LookupError {
    LookupError::Failed("the host's reply has an unexpected form".to_owned())
}

impl<'a> Cluster<'a> for &Host<'a> {
    fn get(
        &self,
        resource: Resource<'a>,
        namespace: Option<&'a str>,
        name: &'a str,
    ) -> Result<Option<Node<'a>>, LookupError> {
        let query = sdk::GetResourceRequest {
            api_version: resource.api_version.into(),
            kind: resource.kind.into(),
            name: name.into(),
            namespace: namespace.map(Into::into),
            // One apply often writes a workload and then its autoscaler, well within the cache's five seconds.
            disable_cache: resource.kind != "Namespace",
            field_masks: masks(resource),
        };
        self.ask("get_resource", serde_json::to_vec(&query), if reads_status(resource) { WITH_STATUS } else { OBJECT })
    }

    fn list(&self, resource: Resource<'a>, namespace: &'a str) -> Result<&'a [Json<'a>], LookupError> {
        if is_add_on(resource) {
            // The host remembers a kind for good, and a first list of one whose CRD has since been deleted never returns. A
            // get does: the API server's 404 for a path that it does not serve differs from that for a missing object.
            self.get(resource, Some(namespace), PROBE)?;
        }
        if self.watches_once(resource) {
            let own = self.list_all(resource)?.iter().filter(|object| meta::namespace(object) == namespace);
            return Ok(self.arena.alloc_slice_copy(&Vec::from_iter(own.copied())));
        }
        let query = sdk::ListResourcesByNamespaceRequest {
            api_version: resource.api_version.into(),
            kind: resource.kind.into(),
            namespace: namespace.into(),
            label_selector: None,
            field_selector: None,
            field_masks: masks(resource),
        };
        self.items("list_resources_by_namespace", serde_json::to_vec(&query), resource)
    }

    fn list_all(&self, resource: Resource<'a>) -> Result<&'a [Json<'a>], LookupError> {
        let query = sdk::ListAllResourcesRequest {
            api_version: resource.api_version.into(),
            kind: resource.kind.into(),
            label_selector: None,
            field_selector: None,
            field_masks: masks(resource),
        };
        self.items("list_resources_all", serde_json::to_vec(&query), resource)
    }

    fn permits(&self, access: LeaseAccess<'a>) -> Result<bool, LookupError> {
        let namespace = access.account_namespace;
        let review = sdk::SubjectAccessReview {
            user: format!("system:serviceaccount:{namespace}:{}", access.account),
            groups: Some(vec![
                "system:serviceaccounts".into(),
                format!("system:serviceaccounts:{namespace}"),
                "system:authenticated".into(),
            ]),
            resource_attributes: sdk::ResourceAttributes {
                group: Some(access.group().into()),
                resource: access.resource.into(),
                namespace: Some(access.lease_namespace.into()),
                verb: access.verb.into(),
                ..Default::default()
            },
        };
        let query = sdk::CanIRequest { subject_access_review: review, disable_cache: false };
        match self.ask("can_i", serde_json::to_vec(&query), Keep::All)?.map(|status| status.get("allowed")) {
            Some(Json::Bool(allowed)) => Ok(*allowed),
            _ => Err(malformed()),
        }
    }
}
