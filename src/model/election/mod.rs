//! Whether each container of a workload elects a leader, read as the program itself would read it.

mod command_line;
mod names;
mod switch;
mod tuning;
mod variables;

use bumpalo::Bump;

pub use switch::Control;
pub use tuning::Tuning;

use super::counted::Counted;
use super::meta;
use super::pods::{Container, Pods};
use crate::catalog::programs::{self, Declared, Program, Switch};
use crate::json::{Fault, Node, Path, Read};
use crate::settings::Settings;
use command_line::CommandLine;
use switch::Written;

pub const ANNOTATION: &str = "replica-guard/election";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Written,
    Annotation,
    Program,
    /// Inferred: `/manager` is kubebuilder's binary, which elects only when told to.
    BareManager,
    /// Inferred: the old object had a switch.
    SwitchRemoved,
}

#[derive(Clone)]
pub struct Election<'a> {
    pub container: Container<'a>,
    /// `None` where the manifest hides it or says nothing.
    pub state: Option<Declared>,
    pub basis: Basis,
    /// The field that shows the state.
    pub path: Path<'a>,
    pub control: Control<'a>,
    pub tuning: Tuning<'a>,
    pub active_active: bool,
    /// The annotation asks that election stay on.
    pub is_pinned_on: bool,
}

impl Election<'_> {
    pub fn is_on(&self) -> bool {
        self.state == Some(Declared::Enabled)
    }

    /// Whether two replicas would both act.
    pub fn must_run_alone(&self) -> bool {
        self.state == Some(Declared::Singleton) || (self.state == Some(Declared::Disabled) && !self.active_active)
    }

    pub fn is_inferred(&self) -> bool {
        matches!(self.basis, Basis::BareManager | Basis::SwitchRemoved)
    }

    /// Why the state is what it is, as a clause.
    pub fn evidence(&self) -> String {
        let state = self.state.map_or("", Declared::name);
        match (self.basis, self.control) {
            (Basis::Written, Control::Written { setting, .. }) => match setting.value {
                Some(value) => format!("{}={value}", setting.name),
                None => setting.name.to_owned(),
            },
            (Basis::Annotation, _) => format!("it is annotated {state}"),
            (Basis::BareManager, _) => "/manager shows no election flag".to_owned(),
            (Basis::SwitchRemoved, _) => "its election switch was removed".to_owned(),
            _ if self.state == Some(Declared::Singleton) => "the program cannot elect".to_owned(),
            (_, Control::Fixed) => "the program always elects".to_owned(),
            _ => format!("election is {state} by default"),
        }
    }
}

/// Reads every long-running container. `before` is the template that an update replaces.
pub fn read<'a>(
    pods: Pods<'a>,
    workload: &Counted<'a>,
    before: Option<Pods<'a>>,
    reader: &Reader<'_, 'a>,
) -> Read<'a, Vec<Election<'a>>> {
    let annotation = read_annotation(workload, pods, ANNOTATION, &["enabled", "disabled", "singleton", "not-needed"])?;
    let declared = annotation.as_ref().and_then(|(value, path)| Some((Declared::from_name(value)?, path)));
    let mut elections = Vec::new();
    let old_containers = before.and_then(|before| before.containers().ok()).unwrap_or_default();
    for (position, container) in pods.containers()?.into_iter().enumerate() {
        let is_same = |old: &&Container| old.name == container.name;
        let old = old_containers.get(position).filter(is_same).or_else(|| old_containers.iter().find(is_same));
        elections.push(reader.read(container, old.filter(|old| old.node != container.node))?);
    }
    if let Some((declared, path)) = declared {
        apply_annotation(&mut elections, declared, path);
    }
    Ok(elections)
}

/// A workload annotation. It is also read from the pod template, which survives Flagger's promotion.
pub fn read_annotation<'a>(
    workload: &Counted<'a>,
    pods: Pods<'a>,
    key: &'a str,
    values: &[&str],
) -> Read<'a, Option<(&'a str, Path<'a>)>> {
    let (node, place): (Node, _) = match meta::annotation(workload.node(), key) {
        own if own.is_null() => (pods.annotation(key), "spec.template.metadata.annotations"),
        own => (own, "metadata.annotations"),
    };
    match node.text()? {
        Some(value) if !values.contains(&value) => Err(Fault::new(node, format!("must be {}", values.join(" or ")))),
        value => Ok(value.map(|value| (value, Path::dotted(place).key(key)))),
    }
}

/// `singleton` and `not-needed` describe the whole pod. `enabled` and `disabled` only fill in what is not written, for
/// the containers that show any sign of election, or else for the first.
fn apply_annotation<'a>(elections: &mut Vec<Election<'a>>, declared: Declared, path: &Path<'a>) {
    let shows_a_sign = |election: &Election| election.state.is_some() || election.basis == Basis::Written;
    let lead = elections.iter().position(shows_a_sign).unwrap_or(0);
    if declared == Declared::Singleton && !elections.is_empty() {
        *elections = vec![elections.swap_remove(lead)];
    }
    for (position, election) in elections.iter_mut().enumerate() {
        let is_visible = election.basis == Basis::Written && election.state.is_some();
        let is_overruled = match declared {
            Declared::Singleton | Declared::NotNeeded => true,
            Declared::Enabled | Declared::Disabled => !is_visible && (position == lead || shows_a_sign(election)),
        };
        if is_overruled && (election.state != Some(declared) || election.is_inferred()) {
            (election.state, election.basis, election.path) = (Some(declared), Basis::Annotation, path.clone());
            (election.control, election.active_active) = (Control::Unknown, false);
        }
        election.is_pinned_on = declared == Declared::Enabled;
    }
}

pub struct Reader<'r, 'a> {
    pub settings: &'r Settings<'a>,
    pub namespace: &'a str,
    pub arena: &'a Bump,
}

impl<'a> Reader<'_, 'a> {
    fn read(&self, container: Container<'a>, old: Option<&Container<'a>>) -> Read<'a, Election<'a>> {
        let line = CommandLine::read(container.node, self.namespace, self.arena)?;
        let image = container.node.get("image").text()?.unwrap_or_default();
        let taught = self.settings.programs.iter().find(|taught| taught.matches(image)).map(|taught| &taught.program);
        let program = taught.or_else(|| programs::find(image, |word| line.has_word(word)));
        let known = program.map_or(Switch::Unknown, |program| program.switch);
        let default = program.and_then(|program| program.default);
        // What the settings declare of the whole program outranks a flag, which a newer release of a catalog entry may have.
        let written = match default {
            Some(Declared::Singleton) if taught.is_some() => Written::Nothing,
            _ => switch::read(&line, known),
        };
        let is_hidden = || could_hide_a_switch(container, &line, known);
        let (state, basis, path, control) = match written {
            Written::Visible { on, setting } => {
                let state = if on { Declared::Enabled } else { Declared::Disabled };
                (Some(state), Basis::Written, switch::place_of(&setting, &container), Control::written(setting, known))
            }
            Written::Hidden => (None, Basis::Written, container.path(), Control::Unknown),
            Written::Nothing if program.is_some() => {
                let is_fixed =
                    known == Switch::Fixed || matches!(default, Some(Declared::Singleton | Declared::NotNeeded));
                (
                    default.filter(|_| is_fixed || !is_hidden()),
                    Basis::Program,
                    container.path().key("image"),
                    Control::unwritten(known, &line),
                )
            }
            Written::Nothing => match self.inference(&line, old).filter(|_| !is_hidden()) {
                Some(basis) => (Some(Declared::Disabled), basis, container.path(), Control::Unknown),
                None => (None, Basis::Program, Path::default(), Control::Unknown),
            },
        };
        let active_active =
            program.is_some_and(|program: &Program| program.active_active || default == Some(Declared::NotNeeded));
        let tuning = Tuning::read(&line, &container, program, self.namespace);
        Ok(Election { container, state, basis, path, control, tuning, active_active, is_pinned_on: false })
    }

    fn inference(&self, line: &CommandLine<'a>, old: Option<&Container<'a>>) -> Option<Basis> {
        // Programs with an enabling switch are mostly off without it, and those with a disabling one are on.
        let had_switch = |old: &Container<'a>| {
            let written = CommandLine::read(old.node, self.namespace, self.arena)
                .map(|line| switch::read(&line, Switch::Unknown));
            matches!(written, Ok(Written::Visible { setting, .. }) if !names::is_negated(setting.name))
        };
        // A lock's name or timings with no switch suggest a program that elects by default.
        let is_bare_manager = || {
            line.program() == Some("/manager")
                && !line.mentions_webhooks_as_subcommand()
                && !line.settings.iter().any(|setting| names::purpose(setting.name).is_some())
        };
        if old.is_some_and(had_switch) {
            Some(Basis::SwitchRemoved)
        } else {
            is_bare_manager().then_some(Basis::BareManager)
        }
    }
}

fn could_hide_a_switch(container: Container, line: &CommandLine, known: Switch) -> bool {
    let reads_environment = !matches!(known, Switch::Flag(_) | Switch::BareFlag(_));
    line.is_open_ended
        || line.has_configuration_file()
        || (reads_environment && !container.node.get("envFrom").items().is_empty())
}
