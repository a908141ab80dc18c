# Where the policy server fetches the module. A published chart names the module that was published with it.
module: registry://registry.example/replica-guard:v0.1.0

# The policy's settings, such as `profile: strict`.
settings: {}

# monitor only warns; protect denies and repairs.
mode: monitor

# What happens to a write while the policy server cannot be reached: Ignore or Fail. CRDs always get Ignore.
failurePolicy: Ignore

# The policy gets every grant: configmaps, claims, limits, webhooks and nodes, which `all` stands for; and keda, flagger,
# argo-rollouts and openshift, which work whenever that add-on is installed. Name here those that it must not have.
withhold: []

# On a running release, name a grant here for one upgrade before you withhold it. The policy stops using it, and its RBAC
# outlasts the policy-server pods that still do.
retiredGrants: []

# A list gives exactly the grants that it names, and [] gives none.
grants: null

# Namespaces to leave out, besides kube-system.
excludeNamespaces: []

# Writes by members of this group never reach the policy.
breakGlassGroup: replica-guard:break-glass

# The PolicyServer that runs the policies, and its service account as NAMESPACE/NAME. Leave both alone with ownServer.
policyServer: default
serviceAccount: kubewarden/policy-server

# A PolicyServer for replica-guard alone, so that a fault in its settings cannot stop your other policies.
ownServer:
  enabled: false
  # Required. Use the image of your other servers: kubectl get policyserver default -o jsonpath='{.spec.image}'
  image: ""
  # Where Kubewarden's controller runs, which is where it starts every server's pods.
  namespace: kubewarden
  replicas: 2
  # More fields of the PolicyServer's spec, such as requests, tolerations or imagePullSecret. Each replaces the chart's own,
  # but env adds to it.
  spec: {}

# The start of every object's name. A second release, such as a trial of other settings, needs another.
name: replica-guard
