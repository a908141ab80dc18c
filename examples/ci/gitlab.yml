replica-guard:
  image: ghcr.io/OWNER/replica-guard/command:v0.1.0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    # A pipeline for merged results holds the target's commits too, and says which.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - replica-guard check . --base "$base" --format junit >replica-guard.xml 2>/dev/null || true
    - replica-guard check . --base "$base"
  artifacts:
    when: always
    reports:
      junit: replica-guard.xml
