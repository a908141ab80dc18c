//! How a workload replaces its pods.

use super::counted::Counted;
use super::portion::Portion;
use crate::json::{Edit, Fault, Json, Node, Path, Read};
use crate::settings::SingletonStrategy;

const QUARTER: Portion = Portion::Percent(25);

/// A rolling update.
#[derive(Clone, Copy)]
pub struct Rolling {
    max_surge: Portion,
    pub max_unavailable: Portion,
    /// The block that holds the two.
    pub field: &'static str,
}

impl Rolling {
    /// `None` where old pods stop before new ones start, or where nothing replaces them.
    pub fn of<'a>(workload: &Counted<'a>) -> Read<'a, Option<Self>> {
        let object = workload.node();
        let block = |field: &'static str, surge: Portion, unavailable: Portion| -> Read<'a, Option<Self>> {
            let portion = |key, default| Ok(Portion::read(object.at(field)?.at(key)?)?.unwrap_or(default));
            Ok(Some(Self {
                max_surge: portion("maxSurge", surge)?,
                max_unavailable: portion("maxUnavailable", unavailable)?,
                field,
            }))
        };
        match workload.kind.name {
            "Deployment" if is_first_type(object, "spec.strategy.type", &["RollingUpdate", "Recreate"])? => {
                block("spec.strategy.rollingUpdate", QUARTER, QUARTER)
            }
            "DeploymentConfig" if is_first_type(object, "spec.strategy.type", &["Rolling", "Recreate", "Custom"])? => {
                block("spec.strategy.rollingParams", QUARTER, QUARTER)
            }
            "StatefulSet"
                if is_first_type(object, "spec.updateStrategy.type", &["RollingUpdate", "OnDelete", "Recreate"])? =>
            {
                block("spec.updateStrategy.rollingUpdate", Portion::Pods(0), Portion::Pods(1))
            }
            "Rollout" if !object.at("spec.strategy.blueGreen")?.is_null() => {
                block("spec.strategy.blueGreen", Portion::Percent(100), Portion::Pods(0))
            }
            "Rollout" => block("spec.strategy.canary", QUARTER, QUARTER),
            _ => Ok(None),
        }
    }

    pub fn surges(&self, count: i64) -> bool {
        self.max_surge.rounded_up(count) > 0
    }

    /// The pods that may be down at once. As in the controller, it is 1 where a rollout could not otherwise start.
    pub fn unavailable(&self, count: i64) -> i64 {
        self.max_unavailable.rounded_down(count).max(i64::from(!self.surges(count)))
    }
}

/// Whether the strategy is the first of `types`, which is the default.
fn is_first_type<'a>(object: Node<'a>, path: &str, types: &[&str]) -> Read<'a, bool> {
    let node = object.at(path)?;
    match node.text()?.unwrap_or_default() {
        "" => Ok(true),
        name if types.contains(&name) => Ok(name == types[0]),
        _ => Err(Fault::new(node, format!("must be one of {}", types.join(", ")))),
    }
}

/// Whether a rollout starts a second pod beside a lone one.
pub fn overlaps<'a>(workload: &Counted<'a>) -> Read<'a, bool> {
    Ok(Rolling::of(workload)?.is_some_and(|rolling| rolling.surges(1)))
}

/// The edits that stop a lone pod's rollout from surging, or `None` for a kind with no such strategy.
pub fn without_overlap<'a>(workload: &Counted<'a>, strategy: SingletonStrategy) -> Option<Vec<Edit<'a>>> {
    let (rolling, block) = match workload.kind.name {
        "Deployment" => ("RollingUpdate", "spec.strategy.rollingUpdate"),
        "DeploymentConfig" => ("Rolling", "spec.strategy.rollingParams"),
        _ => return None,
    };
    let of_type = |name| Edit { path: Path::dotted("spec.strategy.type"), value: Json::Text(name) };
    let limit = |key, pods| Edit { path: Path::dotted(block).key(key), value: Json::Int(pods) };
    // A DeploymentConfig keeps its lifecycle hooks in the block that Recreate would drop.
    let has_hooks = ["pre", "post"].iter().any(|hook| !workload.node().peek(block).get(hook).is_null());
    Some(match strategy {
        SingletonStrategy::Recreate if has_hooks => return None,
        SingletonStrategy::Recreate => vec![of_type("Recreate"), Edit { path: Path::dotted(block), value: Json::Null }],
        SingletonStrategy::NoSurge => vec![of_type(rolling), limit("maxSurge", 0), limit("maxUnavailable", 1)],
    })
}
