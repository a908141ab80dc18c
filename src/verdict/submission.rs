//! Decides whether a request needs judging at all, and reads what it writes.

use crate::catalog::kinds::Kind;
use crate::cluster::Resource;
use crate::context::{Context, Effort, Surroundings};
use crate::json::{Edit, Json, Node, Path, Read};
use crate::model::counted::Counted;
use crate::model::{Reader, Subject, autoscaler, election, meta};
use crate::request::{Origin, Route};
use crate::rules::{ACKNOWLEDGEMENT, READINESS, RULES, Write};
use crate::settings::Action;

/// The annotations that rules read. The one that permits a CRD's rollback matters only beside a changed spec.
const ANNOTATIONS: [&str; 5] =
    [ACKNOWLEDGEMENT, READINESS, election::ANNOTATION, autoscaler::PAUSED, autoscaler::PAUSED_REPLICAS];

pub(super) struct Submission<'r, 'a> {
    pub surroundings: &'r Surroundings<'r, 'a>,
    pub write: Write<'a>,
    pub may_repair: bool,
    form: Form<'a>,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    Object(Reader<'a>),
    /// The parent, as stored.
    Scale(Counted<'a>),
}

impl<'r, 'a> Submission<'r, 'a> {
    /// `None` where the request passes in silence.
    pub fn open(surroundings: &'r Surroundings<'r, 'a>) -> Read<'a, Option<Self>> {
        let submission = match surroundings.request.route {
            Route::Object => Self::of_object(surroundings),
            Route::Scale => Self::of_scale(surroundings)?,
            Route::Other => None,
        };
        let is_left_to_owner = |submission: &Self| match submission.form {
            Form::Object(Reader::Counted(kind)) => {
                Counted { object: Some(surroundings.request.object), ..Counted::unseen(kind, "", None) }
                    .is_left_to_owner()
            }
            Form::Scale(parent) => parent.is_left_to_owner(),
            Form::Object(_) => false,
        };
        Ok(submission.filter(|submission| !is_left_to_owner(submission)))
    }

    fn of_object(surroundings: &'r Surroundings<'r, 'a>) -> Option<Self> {
        let request = surroundings.request;
        let form = Form::Object(Reader::of(request.group, request.kind, surroundings.settings)?);
        let mut submission =
            Self { surroundings, write: Write::Create, may_repair: request.origin != Origin::Audit, form };
        if let Some(old) = request.old {
            submission.may_repair = !has_same_spec(old, request.object);
            if !submission.may_repair && has_same_markings(old, request.object) {
                return None;
            }
            // Replacing an object that cannot be read is a repair, so it is judged as if nothing came before.
            submission.write = submission.read(old).map_or(Write::Create, Write::Update);
        }
        Some(submission)
    }

    fn of_scale(surroundings: &'r Surroundings<'r, 'a>) -> Read<'a, Option<Self>> {
        let request = surroundings.request;
        let Some(kind) =
            surroundings.settings.kinds().find(|kind| (kind.group, kind.plural) == (request.group, request.plural))
        else {
            return Ok(None);
        };
        let (from, to) = (request.old.and_then(|old| scale_count(old).ok()), scale_count(request.object)?);
        // A taught kind that omits its count shows a Scale of 0, so there 0 to 0 can be a real change.
        let may_hide_a_change = to == 0 && kind.is_taught() && kind.default > Some(0);
        if from == Some(to) && !may_hide_a_change {
            return Ok(None);
        }
        let parent = look_up_parent(surroundings, kind).unwrap_or(Counted::unseen(kind, request.name, from));
        // A custom resource that leaves its count to a default shows a Scale of 0.
        let old = Counted { count: if parent.is_written() { from } else { parent.count }, ..parent };
        Ok((old.count != Some(to)).then_some(Self {
            surroundings,
            write: Write::Update(Subject::Counted(old)),
            may_repair: true,
            form: Form::Scale(parent),
        }))
    }

    /// Reads the request's object, or another version of it.
    pub fn read(&self, object: Node<'a>) -> Read<'a, Subject<'a>> {
        match self.form {
            Form::Object(reader) => reader
                .read(self.surroundings.request.name, object)
                .map(|subject| self.leave_count_to_autoscaler(subject)),
            Form::Scale(parent) => {
                let count = scale_count(object)?;
                let at_count = |stored| {
                    Edit { path: Path::dotted(parent.path), value: Json::Int(count) }
                        .apply(stored, self.surroundings.arena)
                };
                Ok(Subject::Counted(Counted { count: Some(count), object: parent.object.map(at_count), ..parent }))
            }
        }
    }

    /// In a manifest, a count omitted under an autoscaler is the autoscaler's, not the kind's default.
    fn leave_count_to_autoscaler(&self, subject: Subject<'a>) -> Subject<'a> {
        match subject {
            Subject::Counted(counted)
                if self.surroundings.request.origin == Origin::Manifest
                    && !counted.is_written()
                    && !Context::new(self.surroundings, subject).autoscalers(&counted).found.is_empty() =>
            {
                Subject::Counted(Counted { count: None, ..counted })
            }
            _ => subject,
        }
    }
}

/// A Scale omits a count of 0.
fn scale_count<'a>(scale: Node<'a>) -> Read<'a, i64> {
    Ok(scale.at("spec.replicas")?.count()?.unwrap_or(0))
}

fn look_up_parent<'r, 'a>(surroundings: &'r Surroundings<'r, 'a>, kind: &'a Kind<'a>) -> Option<Counted<'a>> {
    let request = surroundings.request;
    let outline = Context::new(surroundings, Subject::Counted(Counted::unseen(kind, request.name, None)));
    RULES.iter().find(|rule| !outline.actions(rule, Effort::Glance).is_only(Action::Ignore))?;
    let resource = Resource {
        api_version: surroundings.api_version(request.group, request.version),
        kind: kind.name,
        fields: &["spec"],
    };
    let parent = surroundings.get(resource, request.name, false).found()?;
    surroundings.readable(kind.name, parent, Counted::read(kind, request.name, parent))
}

/// Everything outside the metadata and status counts as spec, because some kinds keep their count elsewhere.
fn has_same_spec(old: Node, new: Node) -> bool {
    agree_on(old, new, |key| !matches!(key, "apiVersion" | "kind" | "metadata" | "status"))
}

fn has_same_markings(old: Node, new: Node) -> bool {
    let is_read = |key: &str| ANNOTATIONS.contains(&key);
    let labels = |object| Json::Map(meta::labels(object).members());
    labels(old) == labels(new) && agree_on(old.peek("metadata.annotations"), new.peek("metadata.annotations"), is_read)
}

fn agree_on<'a>(old: Node<'a>, new: Node<'a>, matters: impl Fn(&str) -> bool) -> bool {
    let [old, new] =
        [old, new].map(|map| map.members().iter().filter(|(key, _)| matters(key)).copied().collect::<Vec<_>>());
    Json::Map(&old) == Json::Map(&new)
}
