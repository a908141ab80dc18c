- id: replica-guard
  name: replica-guard
  description: Checks replica counts in the Kubernetes manifests that a commit changes. Needs the replica-guard command on PATH.
  entry: replica-guard check --allow-empty
  language: system
  types_or: [yaml, json]
  exclude: (^|/)(templates/|Chart\.yaml$|kustomization\.ya?ml$)
  # One run for all files, so that they can look each other up.
  require_serial: true
- id: replica-guard-changes
  name: replica-guard
  description: Reports what a commit makes worse, with overlays and charts rendered. Needs the replica-guard command on PATH.
  entry: replica-guard check . --base HEAD --allow-empty
  language: system
  pass_filenames: false
  # pre-commit lists no deleted file, and deleting one can be the fault.
  always_run: true

# The same two checks, with the command of the release that `rev` names.
- id: replica-guard-download
  name: replica-guard
  description: Checks replica counts in the Kubernetes manifests that a commit changes. Downloads the command.
  entry: scripts/pre-commit-hook check --allow-empty
  language: script
  types_or: [yaml, json]
  exclude: (^|/)(templates/|Chart\.yaml$|kustomization\.ya?ml$)
  require_serial: true
- id: replica-guard-changes-download
  name: replica-guard
  description: Reports what a commit makes worse, with overlays and charts rendered. Downloads the command.
  entry: scripts/pre-commit-hook check . --base HEAD --allow-empty
  language: script
  pass_filenames: false
  always_run: true
