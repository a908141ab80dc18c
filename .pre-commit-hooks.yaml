- id: replica-guard
  name: replica-guard
  description: Checks replica counts in Kubernetes manifests. Needs the replica-guard command on PATH.
  entry: replica-guard check
  language: system
  types_or: [yaml, json]
  exclude: (^|/)(templates/|Chart\.yaml$|kustomization\.ya?ml$)
  # One run for all files, so that they can look each other up.
  require_serial: true
