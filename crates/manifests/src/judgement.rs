//! Reads a job, and judges each of its manifests.

use std::collections::{HashMap, HashSet};

use replica_guard::json::{Edit, Json, Node};
use replica_guard::settings::Preflight;
use replica_guard::{Action, Finding, Reading, Verdict};

use crate::arenas::Arenas;
use crate::base::{Base, examine_change};
use crate::caveats;
use crate::examiner::Examiner;
use crate::job::{Job, Provenance};
use crate::live::Live;
use crate::locate::Locator;
use crate::manifest::Manifest;
use crate::problem::Problem;
use crate::reader::Reader;
use crate::settings::read_settings;
use crate::snapshot::fetch;

/// A number that is unknown is tried as each of these, and only what is said of them all, in the same words, stands.
const STAND_INS: [i64; 3] = [1, 2, 999];

pub(crate) struct Outcome<'a> {
    pub findings: Vec<Finding<'a>>,
    /// The findings that the base had too.
    pub existing: Vec<Finding<'a>>,
    pub notes: Vec<Finding<'a>>,
    pub edits: Vec<Edit<'a>>,
    /// The rules that repair it. They stay where the edits are dropped for resting on an unknown number.
    pub repairing: Vec<&'static str>,
}

pub(crate) struct Judgement<'a> {
    pub objects: Objects<'a>,
    pub locator: Locator<'a>,
    pub passed_over: usize,
    /// The names of the inputs that are plainly no manifests.
    pub foreign: HashSet<&'a str>,
    /// The text of the inputs that are passed over as another tool's template.
    pub templates: Vec<&'a str>,
    pub problems: Vec<Problem>,
    pub remarks: Vec<Problem>,
    outcomes: Vec<Outcome<'a>>,
}

impl<'a> Judgement<'a> {
    pub fn of(job: &'a Job, provenance: &'a Provenance, arenas: &'a Arenas) -> Result<Self, Problem> {
        let (mut settings, _) = read_settings(job.settings.as_ref(), arenas.own())?;
        if job.skip_preflight {
            settings.preflight = Preflight::Skip;
        }
        let reader = Reader { arenas, settings, default_namespace: &job.namespace, searched: &provenance.searched };
        let [inputs, against, context] = [&job.inputs, &job.against, &job.context].map(|sources| reader.read(sources));
        let locator =
            Locator::new(reader, job.inputs.iter().chain(provenance.base.iter().flat_map(|base| &base.inputs)));
        let mut problems = [inputs.problems, against.problems, context.problems].concat();
        let mut remarks = [inputs.remarks, inputs.misreadings, against.misreadings, context.misreadings].concat();
        remarks.dedup();
        // An error message or a table, taken for what is stored, would show every manifest to be new.
        let said_of_against = if against.found.is_empty() { &mut problems } else { &mut remarks };
        said_of_against.extend(against.without_objects.into_iter().map(Problem::no_object));
        remarks.extend(context.without_objects.into_iter().map(Problem::no_object));
        let mut objects = Objects {
            job,
            reader,
            live: provenance.live.as_deref(),
            inputs: inputs.found,
            context_count: context.found.len(),
            surroundings: context.found.into_iter().chain(against.found).collect(),
            base: provenance.base.as_ref().map(|earlier| Base {
                inputs: reader.read(&earlier.inputs).found,
                context: reader.read(&earlier.context).found,
                is_only_alike: earlier.is_only_alike,
            }),
            unrepaired: HashSet::new(),
        };
        let outcomes = objects.outcomes();
        Ok(Self {
            objects,
            locator,
            passed_over: inputs.passed_over,
            foreign: inputs.foreign,
            templates: inputs.templates,
            problems,
            remarks,
            outcomes,
        })
    }

    pub fn judged(&self) -> impl Iterator<Item = (&Manifest<'a>, &Outcome<'a>)> {
        self.objects.inputs.iter().zip(&self.outcomes)
    }

    /// The manifests of the base that the change takes away.
    pub fn deleted(&self) -> impl Iterator<Item = (&Manifest<'a>, &Outcome<'a>)> {
        let Objects { base, inputs, .. } = &self.objects;
        base.iter().flat_map(|base| base.deleted(inputs)).zip(&self.outcomes[inputs.len()..])
    }

    /// Judges everything again, with the inputs at `positions` left as they are written.
    pub fn withhold_repairs(&mut self, positions: impl Iterator<Item = usize>) {
        self.objects.unrepaired.extend(positions);
        self.outcomes = self.objects.outcomes();
    }

    /// The positions of the inputs that would get other edits if the variables, theirs or a neighbour's, had other values.
    pub fn resting_on_variables(&mut self) -> HashSet<usize> {
        let (mut resting, arena) = (HashSet::new(), self.objects.reader.arenas.own());
        let has_variables = self.objects.all().any(|manifest| !manifest.placeholders.is_empty());
        for stand_in in STAND_INS.into_iter().filter(|_| has_variables) {
            self.objects.all().for_each(|manifest| manifest.fill_in(|_| Json::Int(stand_in), arena));
            let pairs = self.outcomes.iter().zip(self.objects.examine()).enumerate().take(self.objects.inputs.len());
            resting.extend(pairs.filter(|(_, (one, other))| !one.has_same_edits(other)).map(|(position, _)| position));
        }
        self.objects.fill_in(STAND_INS[0]);
        resting
    }
}

impl<'a> Outcome<'a> {
    fn new(verdict: Verdict<'a>, existing: Vec<Finding<'a>>) -> Self {
        let Verdict { findings, notes, edits, .. } = verdict;
        let repairing = findings.iter().filter(|one| one.action == Action::Fix).map(|one| one.rule).collect();
        Self { findings, existing, notes, edits, repairing }
    }

    fn has_same_edits(&self, other: &Self) -> bool {
        let as_pair = |edit: &Edit<'a>| (edit.path.clone(), edit.value);
        self.edits.iter().map(as_pair).eq(other.edits.iter().map(as_pair))
    }

    fn keep_common(&mut self, other: &Self) {
        let is_in = |finding: &Finding, others: &[Finding]| {
            others.iter().any(|other| {
                (other.rule, other.action, &other.problem) == (finding.rule, finding.action, &finding.problem)
            })
        };
        if !self.has_same_edits(other) {
            self.repairing.extend(&other.repairing);
            self.edits.clear();
            self.findings.retain(|finding| finding.action != Action::Fix);
        }
        // A finding is old only if it is under every stand-in. Being old also softens its action.
        let is_old_in = |finding: &Finding, existing: &[Finding]| {
            existing.iter().any(|old| (old.rule, &old.problem) == (finding.rule, &finding.problem))
        };
        self.findings.retain(|finding| is_in(finding, &other.findings) || is_old_in(finding, &other.existing));
        self.findings.extend(other.findings.iter().filter(|finding| is_old_in(finding, &self.existing)).cloned());
        self.existing.retain(|finding| is_old_in(finding, &other.existing));
        self.notes.retain(|finding| is_in(finding, &other.notes));
    }
}

/// The manifests of a job.
pub(crate) struct Objects<'a> {
    job: &'a Job,
    reader: Reader<'a>,
    /// The cluster that `against` was read from.
    live: Option<&'a dyn Live>,
    pub inputs: Vec<Manifest<'a>>,
    /// The context, and then what is stored.
    surroundings: Vec<Manifest<'a>>,
    context_count: usize,
    base: Option<Base<'a>>,
    /// As [`Examiner::unrepaired`].
    unrepaired: HashSet<usize>,
}

impl<'a> Objects<'a> {
    pub fn context(&self) -> &[Manifest<'a>] {
        &self.surroundings[..self.context_count]
    }

    pub fn against(&self) -> &[Manifest<'a>] {
        &self.surroundings[self.context_count..]
    }

    pub fn holds_a_count(&self, manifest: &Manifest<'a>) -> bool {
        self.reader.settings.catalog.kind(manifest.request.group, manifest.request.kind).is_some()
    }

    pub fn skips_lookups(&self) -> bool {
        self.reader.settings.preflight == Preflight::Skip
    }

    /// For each input, the object that it replaces.
    pub fn replaced(&self) -> Vec<Option<Node<'a>>> {
        if let Some(base) = &self.base {
            return base.replaced(&self.inputs);
        }
        let stored: HashMap<_, _> =
            self.against().iter().map(|manifest| (manifest.identity(), manifest.request.object)).collect();
        let is_crd = |input: &Manifest| input.request.kind == "CustomResourceDefinition";
        let fetched = |input: &Manifest| {
            fetch(self.live.filter(|_| is_crd(input)), input.identity(), self.reader.arenas.own()).ok()?
        };
        self.inputs.iter().map(|input| stored.get(&input.identity()).copied().or_else(|| fetched(input))).collect()
    }

    /// For each input that replaces nothing, another namespace that stores an object of its kind and name.
    pub fn namespaces_of_namesakes(&self) -> Vec<Option<&'a str>> {
        let namespaces: HashMap<_, _> =
            self.against().iter().map(|stored| (stored.name(), stored.request.namespace)).collect();
        let of_one = |(input, old): (&Manifest<'a>, Option<Node>)| {
            namespaces.get(&input.name()).copied().filter(|stored| old.is_none() && *stored != input.request.namespace)
        };
        self.inputs.iter().zip(self.replaced()).map(of_one).collect()
    }

    /// How each of some inputs is read. A fact that rests on an unknown number is left out.
    pub fn readings(&mut self, positions: &[usize]) -> Vec<Option<Reading>> {
        let read = |objects: &Self| {
            let examiner = objects.examiner();
            let examiner = objects.base.as_ref().map_or(examiner, |base| base.behind(examiner));
            let (engine, replaced) = (examiner.engines(&objects.inputs)(), objects.replaced());
            let read =
                |position: &usize| engine.read(&examiner.request(&objects.inputs[*position], replaced[*position]));
            Vec::from_iter(positions.iter().map(read))
        };
        self.under_each_stand_in(read, |readings, others| {
            for (reading, other) in readings.iter_mut().zip(others).filter_map(|(one, other)| one.as_mut().zip(other)) {
                reading.facts.retain(|fact| other.facts.contains(fact));
            }
        })
    }

    fn outcomes(&mut self) -> Vec<Outcome<'a>> {
        let mut outcomes = self.under_each_stand_in(Self::examine, |outcomes, others| {
            outcomes.iter_mut().zip(others).for_each(|(outcome, other)| outcome.keep_common(&other));
        });
        for (manifest, outcome) in self.inputs.iter().zip(&mut outcomes) {
            caveats::weigh(manifest, &mut outcome.findings);
            caveats::weigh(manifest, &mut outcome.existing);
        }
        outcomes
    }

    /// Gives each variable its default, or else `stand_in`.
    fn fill_in(&mut self, stand_in: i64) {
        let arena = self.reader.arenas.own();
        self.all().for_each(|manifest| manifest.fill_in(|default| default.unwrap_or(Json::Int(stand_in)), arena));
    }

    fn under_each_stand_in<T>(&mut self, work: impl Fn(&Self) -> T, keep_common: impl Fn(&mut T, T)) -> T {
        let has_unknown = self.all().any(|manifest| manifest.has_unknown_number());
        let mut under = |stand_in: i64| {
            self.fill_in(stand_in);
            work(self)
        };
        let mut common = under(STAND_INS[0]);
        STAND_INS[1..].iter().filter(|_| has_unknown).for_each(|stand_in| keep_common(&mut common, under(*stand_in)));
        common
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Manifest<'a>> {
        let earlier = self.base.iter_mut().flat_map(|base| base.inputs.iter_mut().chain(&mut base.context));
        self.inputs.iter_mut().chain(&mut self.surroundings).chain(earlier)
    }

    fn examiner(&self) -> Examiner<'_, 'a> {
        let Reader { arenas, settings, .. } = self.reader;
        let earlier = (!self.job.against.is_empty()).then_some([&self.surroundings[..], &[]]);
        let Self { job, live, surroundings, unrepaired, .. } = self;
        Examiner { job, settings, arenas, live: *live, surroundings, earlier, unrepaired }
    }

    fn examine(&self) -> Vec<Outcome<'a>> {
        if let Some(base) = &self.base {
            let examined = examine_change(self.examiner(), &self.inputs, base).into_iter();
            return examined.map(|(verdict, existing)| Outcome::new(verdict, existing)).collect();
        }
        let replaced = self.replaced();
        let verdicts = self.examiner().examine(&self.inputs, |position| replaced[position]);
        verdicts.into_iter().map(|verdict| Outcome::new(verdict, Vec::new())).collect()
    }
}
