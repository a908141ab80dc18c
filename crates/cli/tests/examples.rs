//! The example on each rule's page: `fails` draws exactly the message shown, and with `passes` merged in, nothing.

use replica_guard::rules::RULES;
use replica_guard_manifests::{Job, Source, check};
use serde_json::Value;

fn messages(rule: &str, example: &Value, object: &Value) -> Vec<String> {
    let source = |value: &Value| Source::new("example", value.to_string());
    let [against, context] = ["stored", "cluster"].map(|key| vec![source(&example[key])]);
    let job = Job { against, context, settings: Some(source(&example["settings"])), ..Job::new(vec![source(object)]) };
    check(&job)
        .unwrap()
        .findings
        .into_iter()
        .filter(|finding| finding.rule == rule)
        .map(|finding| finding.message)
        .collect()
}

#[test]
fn each_rule_has_a_failing_and_a_passing_example() {
    for rule in RULES {
        let example: Value =
            testhost::read_yaml(&testhost::cases::repository().join(format!("examples/rules/{}.yaml", rule.id)))
                .unwrap();
        let mut object = example["fails"].clone();
        assert_eq!(messages(rule.id, &example, &object), [example["message"].as_str().unwrap()], "{}", rule.id);
        json_patch::merge(&mut object, &example["passes"]);
        assert_eq!(messages(rule.id, &example, &object), [""; 0], "{}", rule.id);
    }
}
