//! Read-only views of the objects that rules judge.

pub mod autoscaler;
pub mod budget;
pub mod counted;
pub mod crd;
pub mod election;
pub mod go;
pub mod meta;
pub mod pods;
pub mod portion;
pub mod reach;
pub mod selector;
pub mod strategy;

use crate::catalog::kinds::Kind;
use crate::json::{Node, Read};
use crate::settings::Settings;
use autoscaler::{Autoscaler, Flavour};
use budget::Budget;
use counted::Counted;

/// The object that a request writes.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Counted(Counted<'a>),
    Autoscaler(Autoscaler<'a>),
    Budget(Budget<'a>),
    Crd(Node<'a>),
}

impl<'a> Subject<'a> {
    pub fn object(&self) -> Node<'a> {
        match self {
            Subject::Counted(counted) => counted.node(),
            Subject::Autoscaler(scaler) => scaler.object,
            Subject::Budget(budget) => budget.object,
            Subject::Crd(object) => object,
        }
    }
}

/// How to read an object of some kind.
#[derive(Clone, Copy)]
pub enum Reader<'a> {
    Counted(&'a Kind<'a>),
    Autoscaler(Flavour),
    Budget,
    Crd,
}

impl<'a> Reader<'a> {
    /// `None` for a kind that the policy does not know.
    pub fn of(group: &str, kind: &str, settings: &Settings<'a>) -> Option<Self> {
        Some(match (group, kind) {
            ("autoscaling", "HorizontalPodAutoscaler") => Self::Autoscaler(Flavour::Hpa),
            ("keda.sh", "ScaledObject") => Self::Autoscaler(Flavour::Keda),
            ("flagger.app", "Canary") => Self::Autoscaler(Flavour::Canary),
            ("policy", "PodDisruptionBudget") => Self::Budget,
            ("apiextensions.k8s.io", "CustomResourceDefinition") => Self::Crd,
            _ => Self::Counted(settings.kind(group, kind)?),
        })
    }

    pub fn read(self, name: &'a str, object: Node<'a>) -> Read<'a, Subject<'a>> {
        meta::check(object)?;
        Ok(match self {
            Self::Counted(kind) => Subject::Counted(Counted::read(kind, name, object)?),
            Self::Autoscaler(flavour) => Subject::Autoscaler(Autoscaler::read(flavour, name, object)?),
            Self::Budget => Subject::Budget(Budget::read(name, object)?),
            Self::Crd => Subject::Crd(crd::check(object).map(|()| object)?),
        })
    }
}
