//! A CRD update must not lose more than it adds.

use crate::json::Path;
use crate::k8s::meta;
use crate::model::annotation::Annotation;
use crate::rules::api::{Breach, Check, CrdUpdate, Culprit, Finding, Findings, Needs, Rule, Stance, plural};

const PERMIT: &str = "replica-guard/allow-rollback";

pub const RULE: Rule = Rule {
    id: "crd-rollback",
    stance: Stance::Denies,
    finds: "a CRD update that removes more than it adds, which suggests a stale copy overwriting a newer CRD",
    explanation: "A controller or chart that embeds old CRDs can write them over newer CRDs. The API server allows \
        that, and then prunes or refuses the newer fields. The metadata seldom says which copy is newer, and real \
        upgrades remove fields too. So the rule compares what is removed with what is added.\n\n\
        It counts served versions, subresources, properties and enum values. A whole subtree counts once. Three things \
        do not count as removals: retiring a version while a newer version is served, lifting an enum, and turning an \
        object into an open map. Bringing back an older version does not count as an addition.\n\n\
        A CRD with a newer storage version, a newer controller-gen or a higher Gateway API bundle version is not a \
        rollback, and is left to crd-narrowing. Otherwise, any removal that comes with an older storage version is a \
        rollback.",
    remedy: "Upgrade whatever holds the stale copy. To roll back on purpose, annotate the stored CRD or its \
        replacement replica-guard/allow-rollback: \"true\". Remove the annotation afterwards.",
    repair: None,
    needs: Needs { annotations: &[Annotation::any_text(PERMIT)], ..Needs::NOTHING },
    checks: &[Check::Crd(check)],
    repairer: None,
};

fn check<'a>(update: &CrdUpdate<'a>) -> Findings<'a> {
    let (lost, added) = (&update.difference.lost, update.difference.added);
    if !update.difference.is_rollback() {
        return Ok(Vec::new());
    }
    let (breach, culprit) = (Breach::by("losses", lost.count as i64), Culprit::Field(Path::dotted("spec.versions")));
    let is_permitted =
        [update.old, update.new].iter().any(|crd| meta::annotation(crd, PERMIT).as_str() == Some("true"));
    let balance = match added {
        _ if update.difference.moves_storage_back => "goes back to an older storage version".to_owned(),
        0 => format!("removes {} of its schema and adds none", plural(lost.count as i64, "part")),
        _ => format!("removes {} of its schema and adds only {added}", plural(lost.count as i64, "part")),
    };
    Ok(vec![if is_permitted {
        let problem = format!("this update of CRD \"{}\" {balance}: {}", meta::name(update.new), lost.within(70));
        Finding::notice(breach, culprit, problem, format!("{PERMIT} permits it; remove that annotation afterwards"))
    } else {
        let problem = format!(
            "this looks like an older copy of CRD \"{}\": it {balance}. It loses {lost}",
            meta::name(update.new)
        );
        Finding::breaks(breach, culprit, problem, format!("To roll back on purpose, annotate it {PERMIT}: \"true\""))
    }])
}
