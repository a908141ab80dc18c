//! Text that parses, but not as its author meant.

use replica_guard_manifests::{Job, Problem, Report, Source, check, fix};

const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: main
          args:
            - --leader-elect=false
";

fn job(text: &str) -> Job {
    Job::new(vec![Source::new("in.yaml", text)])
}

fn with_settings(text: &str, settings: &str) -> Job {
    Job { settings: Some(Source::new("settings.yaml", settings)), ..job(text) }
}

fn against(texts: &[&str]) -> Result<Report, Vec<Problem>> {
    check(&Job { against: texts.iter().map(|text| Source::new("old.yaml", *text)).collect(), ..job(WEB) })
}

fn said(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn a_false_space_in_place_of_yamls_own_is_refused_on_its_line() {
    for (space, name) in [
        ('\u{a0}', "a non-breaking space (U+00A0)"),
        ('\u{2003}', "an invisible character (U+2003)"),
        ('\u{3000}', "an invisible character (U+3000)"),
        ('\u{200b}', "an invisible character (U+200B)"),
    ] {
        for (from, to, line) in [
            ("  ", "~~", 4),
            ("  ", "~ ", 4),
            (" ", "~", 1),
            ("  replicas", "~~replicas", 6),
            ("  name: web", "  ~name: web", 4),
            ("name: web", "name:~web", 4),
            ("replicas:", "replicas~:", 6),
            ("replicas: ", "replicas:~", 6),
            ("- name", "-~name", 10),
            ("- --leader", "-~--leader", 12),
            ("- --leader", "- ~--leader", 12),
            ("\n  name: web", " {name: web,~namespace: shop}", 3),
        ] {
            let text = WEB.replace(from, &to.replace('~', &space.to_string()));
            let expected =
                format!("in.yaml:{line}: this line has {name}, which YAML reads as text; use ordinary spaces");
            assert_eq!(said(&check(&job(&text)).expect_err(&text)), [expected], "{text}");
        }
    }
}

#[test]
fn a_false_space_inside_a_value_or_a_comment_is_text() {
    for annotation in ["a: 10~GB", "a: ~b~", "a: '~b'", "'~a': b", "a: |\n      ~~b: c", "a: b\n      ~c", "#~a:~b"] {
        let text = WEB.replace("web\n", &format!("web\n  annotations:\n    {}\n", annotation.replace('~', "\u{a0}")));
        assert_eq!(check(&job(&text)).expect(&text).summary.denied, 1, "{text}");
    }
}

#[test]
fn a_false_space_is_refused_in_the_settings_and_in_what_is_stored() {
    let settings = check(&with_settings(WEB, "rules:\n\u{a0}\u{a0}election-missing: warn\n")).unwrap_err();
    assert!(said(&settings)[0].starts_with("settings.yaml:2: this line has a non-breaking space"));
    let stored = against(&[&WEB.replace("  ", "\u{a0}\u{a0}")]).unwrap_err();
    assert!(said(&stored)[0].starts_with("old.yaml:4: this line has a non-breaking space"));
}

#[test]
fn a_workload_that_lost_its_indentation_draws_a_remark() {
    let remarks = |from, to| said(&check(&job(&WEB.replace(from, to))).unwrap().remarks);
    assert_eq!(remarks("  name: web", "name: web"), ["in.yaml:1: this Deployment has no metadata.name"]);
    assert_eq!(remarks("name: web", "generateName: web-"), [""; 0]);
}

#[test]
fn a_repeated_key_is_read_as_kubectl_reads_it_with_a_remark() {
    let many = String::from_iter((0..20).map(|number| format!("    {number}: a\n")));
    let json = r#"{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
        "spec": {"replicas": 2},
        "spec": {}}"#;
    for (text, line, key, denied) in [
        (WEB.replace("  replicas: 2", "  replicas: 1\n  replicas: 1\n  'replicas': 2"), 8, "spec.replicas", 1),
        (format!("{WEB}spec: {{replicas: 2}}\n"), 13, "spec", 0),
        (format!("{WEB}          args: []\n"), 13, "spec.template.spec.containers[0].args", 0),
        (WEB.replace("web\n", &format!("web\n  labels:\n{many}    7: b\n")), 26, "metadata.labels.7", 1),
        (json.to_owned(), 3, "spec", 0),
    ] {
        let report = check(&job(&text)).unwrap();
        let cause = format!("{key} is written more than once in Deployment \"web\", and only the last value was read");
        assert_eq!((said(&report.remarks), report.summary.denied), (vec![format!("in.yaml:{line}: {cause}")], denied));
    }
}

#[test]
fn a_repeat_that_loses_nothing_draws_no_remark() {
    for labels in ["{app: web, app: web}", "{<<: {app: old}, app: web}", "{<<: {app: web}, <<: {tier: front}}"] {
        let text = WEB.replace("web\n", &format!("web\n  labels: {labels}\n"));
        assert_eq!(check(&job(&text)).unwrap().remarks, [], "{labels}");
    }
}

#[test]
fn a_selector_has_only_the_last_of_a_repeated_label() {
    let text = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {metadata: {labels: {app: web}}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: old, app: web}}}}";
    assert_eq!(check(&job(text)).unwrap().findings[0].rule, "budget-blocks-eviction");
}

#[test]
fn a_repair_edits_the_last_of_a_repeated_key() {
    let text = WEB.replace("  replicas: 2", "  replicas: 5\n  replicas: 1").replace("=false", "");
    let (repaired, _) = fix(&with_settings(&text, "{bounds: [{min: 2}], rules: {replica-bounds: fix}}")).unwrap();
    assert_eq!(repaired, text.replace("replicas: 1", "replicas: 2"));
}

#[test]
fn a_repeated_key_in_what_is_stored_draws_a_remark() {
    let report = against(&[&format!("{WEB}  replicas: 3\n")]).unwrap();
    assert!(said(&report.remarks)[0].starts_with("old.yaml:13: spec.replicas is written more than once"));
}

#[test]
fn a_repeated_key_in_the_settings_is_refused() {
    let policy = |rest: &str| format!("kind: ClusterAdmissionPolicy\nspec:\n  settings: {{profile: strict}}\n{rest}");
    for (settings, line, key) in [
        ("bounds: [{min: 3}]\nbounds: [{max: 9}]\n".to_owned(), 2, "bounds"),
        (r#"{"bounds": [{"min": 3, "min": 1}]}"#.to_owned(), 1, "bounds[0].min"),
        (policy("  settings: {}\n"), 4, "spec.settings"),
        (policy("spec: {}\n"), 4, "spec"),
    ] {
        let cause = format!("{key} is written more than once, so the earlier value would be lost; write it once");
        assert_eq!(
            said(&check(&with_settings(WEB, &settings)).unwrap_err()),
            [format!("settings.yaml:{line}: {cause}")]
        );
    }
    for harmless in [policy("metadata: {labels: {a: b, a: c}}\n"), "profile: strict\nprofile: strict\n".to_owned()] {
        assert_eq!(check(&with_settings(WEB, &harmless)).unwrap().summary.denied, 1);
    }
}

#[test]
fn text_with_no_object_is_not_taken_for_what_is_stored() {
    let expected = ["old.yaml: it holds no Kubernetes object"];
    for text in ["replicas: 3", "NAME   READY\nweb    2/2\n", "No resources found in shop namespace.", "- a"] {
        assert_eq!(said(&against(&[text]).unwrap_err()), expected, "{text}");
        assert_eq!(said(&against(&[text, WEB]).unwrap().remarks), expected, "{text}");
    }
}

#[test]
fn an_empty_file_or_list_says_that_nothing_is_stored() {
    for text in ["", "# Source: chart/templates/off.yaml\n", "{apiVersion: v1, kind: List, items: []}"] {
        assert_eq!(against(&[text]).unwrap().remarks, [], "{text}");
    }
}
