//! Objects that set another object's count: an HPA, a KEDA ScaledObject, or the range in a Flagger Canary.

use std::fmt;

use super::go;
use super::meta::{self, Reference};
use crate::json::{Fault, Node, Path, Read};

pub const PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";
pub const PAUSED: &str = "autoscaling.keda.sh/paused";
const IDLE_FIELD: &str = "spec.idleReplicaCount";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Hpa,
    Keda,
    /// `primaryScalerReplicas`, which Flagger copies to the autoscaler that it makes for the primary.
    Canary,
}

impl Flavour {
    pub fn kind(self) -> &'static str {
        match self {
            Flavour::Hpa => "HorizontalPodAutoscaler",
            Flavour::Keda => "ScaledObject",
            Flavour::Canary => "Canary",
        }
    }

    pub fn target_field(self) -> &'static str {
        match self {
            Flavour::Hpa | Flavour::Keda => "spec.scaleTargetRef",
            Flavour::Canary => "spec.targetRef",
        }
    }

    pub fn min_field(self) -> &'static str {
        match self {
            Flavour::Hpa => "spec.minReplicas",
            Flavour::Keda => "spec.minReplicaCount",
            Flavour::Canary => "spec.autoscalerRef.primaryScalerReplicas.minReplicas",
        }
    }

    pub fn max_field(self) -> &'static str {
        match self {
            Flavour::Hpa => "spec.maxReplicas",
            Flavour::Keda => "spec.maxReplicaCount",
            Flavour::Canary => "spec.autoscalerRef.primaryScalerReplicas.maxReplicas",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Autoscaler<'a> {
    pub flavour: Flavour,
    pub name: &'a str,
    pub object: Node<'a>,
    pub target: Reference<'a>,
    /// Only a Canary can leave an end open: it then comes from another autoscaler, which is judged itself.
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub idle: Option<i64>,
    pub paused_at: Option<i64>,
    /// KEDA is paused with no count given, so people set the count by hand.
    pub frozen: bool,
}

impl<'a> Autoscaler<'a> {
    pub fn read(flavour: Flavour, name: &'a str, object: Node<'a>) -> Read<'a, Self> {
        let target = Reference::read(object.at(flavour.target_field())?)?;
        let (min, max) = (object.at(flavour.min_field())?.count()?, object.at(flavour.max_field())?.count()?);
        let lacks = |field: &str| Fault::new(object, format!("lacks {field}"));
        if target.name.is_empty() {
            return Err(lacks(&format!("{}.name", flavour.target_field())));
        }
        let mut scaler = Self { flavour, name, object, target, min, max, idle: None, paused_at: None, frozen: false };
        match flavour {
            Flavour::Hpa if max.is_none() => return Err(lacks(flavour.max_field())),
            Flavour::Hpa => scaler.min = min.or(Some(1)),
            Flavour::Keda => scaler.read_keda()?,
            Flavour::Canary => {}
        }
        Ok(scaler)
    }

    fn read_keda(&mut self) -> Read<'a, ()> {
        (self.min, self.max) = (self.min.or(Some(0)), self.max.or(Some(100)));
        if self.target.kind.is_empty() {
            self.target.kind = "Deployment";
        }
        self.idle = self.object.at(IDLE_FIELD)?.count()?;
        let paused_at = meta::annotation(self.object, PAUSED_REPLICAS);
        if let Some(text) = paused_at.text()? {
            let count = text.parse::<i32>().ok().filter(|count| *count >= 0);
            self.paused_at = Some(count.ok_or_else(|| Fault::new(paused_at, "must be a count, such as \"0\""))?.into());
        }
        // KEDA takes a value that it cannot parse for true.
        let paused = meta::annotation(self.object, PAUSED).text()?;
        self.frozen = self.paused_at.is_none() && paused.is_some_and(|text| go::boolean(text) != Some(false));
        Ok(())
    }

    /// The lowest and highest counts of the range. With one end open, the range is the other end.
    pub fn range(&self) -> Option<(i64, i64)> {
        let (min, max) = (self.min.or(self.max)?, self.max.or(self.min)?);
        Some((min, max.max(min)))
    }

    /// The counts outside the range that KEDA writes, each with its field.
    pub fn resting_counts(&self) -> impl Iterator<Item = (i64, Path<'a>)> + use<'a> {
        let idle = self.idle.map(|count| (count, Path::dotted(IDLE_FIELD)));
        idle.into_iter().chain(self.paused_at.map(|count| (count, Path::annotation(PAUSED_REPLICAS))))
    }

    pub fn rests_at(&self, count: i64) -> bool {
        [self.idle, self.paused_at].contains(&Some(count))
    }

    /// Whether this is the HPA through which `scaled_object` does its work.
    pub fn serves(&self, scaled_object: &Autoscaler) -> bool {
        let owned = meta::controller(self.object)
            .is_some_and(|owner| owner.kind == "ScaledObject" && owner.name == scaled_object.name);
        let named = match scaled_object.object.peek("spec.advanced.horizontalPodAutoscalerConfig.name").as_str() {
            Some(name) => self.name == name,
            None => self.name.strip_prefix("keda-hpa-") == Some(scaled_object.name),
        };
        (self.flavour, scaled_object.flavour) == (Flavour::Hpa, Flavour::Keda) && (owned || named)
    }

    /// The object from which KEDA or Flagger derives this autoscaler.
    pub fn derived_from(&self) -> Option<Reference<'a>> {
        meta::controller(self.object)
            .filter(|owner| owner.is_of_kind("keda.sh", "ScaledObject") || owner.is_of_kind("flagger.app", "Canary"))
    }
}

/// `HPA "web"`. Warnings have little room, so the long kind is shortened.
impl fmt::Display for Autoscaler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} \"{}\"", if self.flavour == Flavour::Hpa { "HPA" } else { self.flavour.kind() }, self.name)
    }
}
