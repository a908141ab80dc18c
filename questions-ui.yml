# Written by `make generate`. Do not edit.
questions:
- default: standard
  description: >-
    Whether only what breaks is denied, or also what is fragile, under the rules
    marked so.
  group: Settings
  label: profile
  options:
  - standard
  - strict
  required: false
  type: enum
  variable: profile
- description: "Finds a count, or an autoscaler's range, outside the bounds that your settings or the catalog give it. Default: deny."
  group: Rules
  label: replica-bounds
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.replica-bounds
- description: "Finds an even number of voting members, as a count or at either end of an autoscaler's range. Default: by harm."
  group: Rules
  label: quorum-even
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.quorum-even
- description: "Finds a scale-down that costs a control plane or a voting group its quorum, loses data, or ends below acknowledgeBelow. Default: by harm."
  group: Rules
  label: scale-down-unacknowledged
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.scale-down-unacknowledged
- description: "Finds a program that must run alone, such as a controller with leader election off, but can reach two replicas. Default: deny."
  group: Rules
  label: election-missing
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.election-missing
- description: "Finds leader election with only one replica, which then restarts on every short outage of the API server. Default: warn."
  group: Rules
  label: election-redundant
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.election-redundant
- description: "Finds a single replica without leader election, whose rollout starts a second pod before the first stops. Default: warn."
  group: Rules
  label: election-overlap
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.election-overlap
- description: "Finds leader election switched on in the same write that raises the count or restores a rolling update. Default: warn."
  group: Rules
  label: election-handover
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.election-handover
- description: "Finds leader election timings that make the program exit at start-up. Default: deny."
  group: Rules
  label: election-timing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.election-timing
- description: "Finds leader election under a service account that may not get, create and update Leases. Default: warn."
  group: Rules
  label: election-rbac
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.election-rbac
- description: "Finds a Recreate strategy with a leftover rollingUpdate block, which makes server-side apply fail. Default: warn."
  group: Rules
  label: recreate-conflict
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.recreate-conflict
- description: "Finds a rollout or a start that waits for ever, because a new pod cannot become ready until an old pod stops or its peers start. Default: by harm."
  group: Rules
  label: rollout-deadlock
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.rollout-deadlock
- description: "Finds a workload that is scaled up from 0, or reset to 1, below its autoscaler's minimum. Default: by harm."
  group: Rules
  label: autoscaler-floor
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-floor
- description: "Finds two autoscalers on one workload, or an autoscaler that conflicts with another workload's pods or a VerticalPodAutoscaler. Default: warn."
  group: Rules
  label: autoscaler-conflict
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-conflict
- description: "Finds an autoscaler whose target does not exist. Default: warn."
  group: Rules
  label: autoscaler-target-missing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-target-missing
- description: "Finds a manifest that sets the replica count of an autoscaled workload; only the command can see this. Default: warn."
  group: Rules
  label: autoscaler-fight
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-fight
- description: "Finds a PodDisruptionBudget that permits no eviction at the lowest non-zero count that its workloads can reach. Default: warn."
  group: Rules
  label: budget-blocks-eviction
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.budget-blocks-eviction
- description: "Finds a PodDisruptionBudget that lets drains evict so many voting members that the quorum is lost. Default: by harm."
  group: Rules
  label: budget-breaks-quorum
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.budget-breaks-quorum
- description: "Finds pods that two PodDisruptionBudgets select, which cannot be evicted at all. Default: warn."
  group: Rules
  label: budget-overlap
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.budget-overlap
- description: "Finds a PodDisruptionBudget without unhealthyPodEvictionPolicy, under which crash-looping pods block a drain. Default: ignore."
  group: Rules
  label: budget-unhealthy-pods
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.budget-unhealthy-pods
- description: "Finds two or more replicas with no PodDisruptionBudget. Default: ignore."
  group: Rules
  label: budget-missing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.budget-missing
- description: "Finds two or more replicas with nothing to keep them on different nodes. Default: ignore."
  group: Rules
  label: spread-missing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.spread-missing
- description: "Finds a CRD update that removes more than it adds, which suggests a stale copy overwriting a newer CRD. Default: deny."
  group: Rules
  label: crd-rollback
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.crd-rollback
- description: "Finds a CRD update that removes or tightens something, but does not look like a rollback. Default: warn."
  group: Rules
  label: crd-narrowing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.crd-narrowing
- description: "Finds a member list, an expected cluster size, a shard count or a host range that disagrees with the replica count. Default: by harm."
  group: Rules
  label: members-mismatch
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.members-mismatch
- description: "Finds fewer pods than a replication factor, a write quorum, a number of synchronous copies or a cluster mode needs. Default: by harm."
  group: Rules
  label: members-too-few
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.members-too-few
- description: "Finds two or more replicas of a program that is not set up to form a cluster. Default: by harm."
  group: Rules
  label: members-unclustered
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.members-unclustered
- description: "Finds a change of count that the program cannot follow, or that its operator does not carry out. Default: by harm."
  group: Rules
  label: resize-unsupported
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.resize-unsupported
- description: "Finds two workloads that use the same lease but do different work. Default: warn."
  group: Rules
  label: election-shared-lease
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.election-shared-lease
- description: "Finds two or more replicas on one ReadWriteOnce or ReadWriteOncePod claim, or on the data folder of a database. Default: by harm."
  group: Rules
  label: volume-shared
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.volume-shared
- description: "Finds one replica on a ReadWriteOnce or ReadWriteOncePod claim, with a rollout that starts the new pod before the old pod stops. Default: warn."
  group: Rules
  label: volume-surge
  options:
  - deny
  - warn
  - fix
  - ignore
  - default
  type: enum
  variable: rules.volume-surge
- description: "Finds a rollout that may stop no old pod, but has no host port, extended resource, quota or place in a hard spread for an extra pod. Default: warn."
  group: Rules
  label: rollout-no-room
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.rollout-no-room
- description: "Finds a count, or an autoscaler's minimum or paused count, that is more than the eligible Nodes or a ResourceQuota can hold. Default: warn."
  group: Rules
  label: replicas-unschedulable
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.replicas-unschedulable
- description: "Finds an autoscaler with a utilisation target, and a container with no request for that resource. Default: warn."
  group: Rules
  label: autoscaler-no-request
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-no-request
- description: "Finds the only backend of a fail-closed webhook scaled to 0, or to 1 if the webhook covers pod creation. Default: by harm."
  group: Rules
  label: webhook-unserved
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.webhook-unserved
- description: "Finds a rollout that may stop every pod at once, because of Recreate or maxUnavailable. Default: ignore."
  group: Rules
  label: rollout-drops-all
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.rollout-drops-all
- description: "Finds a workload with no autoscaler. Default: ignore."
  group: Rules
  label: autoscaler-missing
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.autoscaler-missing
- description: "Finds a delete, or a move to a Rollout, that leaves a workload stuck at 0 or with the wrong object setting its count. Default: warn."
  group: Rules
  label: count-abandoned
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.count-abandoned
- description: "Finds the loss of the last pod behind cluster DNS, an APIService or a load balancer; only the command can see this. Default: by harm."
  group: Rules
  label: backend-lost
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.backend-lost
- description: "Finds more pods than their database has connections for; only the command can see this. Default: warn."
  group: Rules
  label: connections-exhausted
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.connections-exhausted
- description: "Finds pods that stop while an AWS load balancer still sends requests to them; only the command can see this. Default: warn."
  group: Rules
  label: backend-undrained
  options:
  - deny
  - warn
  - ignore
  - default
  type: enum
  variable: rules.backend-undrained
- description: >-
    Other actions for some users or objects. For each rule, the first entry that
    matches and names it wins.
  group: Settings
  label: overrides
  required: false
  sequence_questions:
  - description: Why the override exists.
    group: Settings
    label: reason
    required: true
    type: string
    variable: reason
  - description: Globs, one of which must match the user name.
    group: Settings
    label: users
    required: false
    type: array[
    variable: users
  - description: Globs, one of which must match one of the user's groups.
    group: Settings
    label: groups
    required: false
    type: array[
    variable: groups
  - description: Kind or Kind.group.
    group: Settings
    label: match.kinds
    required: false
    type: array[
    variable: match.kinds
  - description: Globs on the name.
    group: Settings
    label: match.names
    required: false
    type: array[
    variable: match.names
  - description: Globs on the namespace.
    group: Settings
    label: match.namespaces
    required: false
    type: array[
    variable: match.namespaces
  - description: Labels that must all be present.
    group: Settings
    label: match.labelSelector.matchLabels
    required: false
    type: map[
    variable: match.labelSelector.matchLabels
  - description: Requirements that must all hold.
    group: Settings
    label: match.labelSelector.matchExpressions
    required: false
    sequence_questions:
    - description: The label.
      group: Settings
      label: key
      required: true
      type: string
      variable: key
    - description: How the label is tested.
      group: Settings
      label: operator
      options:
      - In
      - NotIn
      - Exists
      - DoesNotExist
      required: true
      type: enum
      variable: operator
    - description: For In and NotIn.
      group: Settings
      label: values
      required: false
      type: array[
      variable: values
    type: sequence[
    variable: match.labelSelector.matchExpressions
  - description: Labels that must all be present.
    group: Settings
    label: match.namespaceSelector.matchLabels
    required: false
    type: map[
    variable: match.namespaceSelector.matchLabels
  - description: Requirements that must all hold.
    group: Settings
    label: match.namespaceSelector.matchExpressions
    required: false
    sequence_questions:
    - description: The label.
      group: Settings
      label: key
      required: true
      type: string
      variable: key
    - description: How the label is tested.
      group: Settings
      label: operator
      options:
      - In
      - NotIn
      - Exists
      - DoesNotExist
      required: true
      type: enum
      variable: operator
    - description: For In and NotIn.
      group: Settings
      label: values
      required: false
      type: array[
      variable: values
    type: sequence[
    variable: match.namespaceSelector.matchExpressions
  - description: The actions. "*" stands for every rule that is not ignored.
    group: Settings
    label: rules
    required: true
    type: map[
    variable: rules
  type: sequence[
  variable: overrides
- description: Limits on counts. For each key, the first entry that matches and gives it wins.
  group: Settings
  label: bounds
  required: false
  sequence_questions:
  - description: Kind or Kind.group.
    group: Settings
    label: match.kinds
    required: false
    type: array[
    variable: match.kinds
  - description: Globs on the name.
    group: Settings
    label: match.names
    required: false
    type: array[
    variable: match.names
  - description: Globs on the namespace.
    group: Settings
    label: match.namespaces
    required: false
    type: array[
    variable: match.namespaces
  - description: Labels that must all be present.
    group: Settings
    label: match.labelSelector.matchLabels
    required: false
    type: map[
    variable: match.labelSelector.matchLabels
  - description: Requirements that must all hold.
    group: Settings
    label: match.labelSelector.matchExpressions
    required: false
    sequence_questions:
    - description: The label.
      group: Settings
      label: key
      required: true
      type: string
      variable: key
    - description: How the label is tested.
      group: Settings
      label: operator
      options:
      - In
      - NotIn
      - Exists
      - DoesNotExist
      required: true
      type: enum
      variable: operator
    - description: For In and NotIn.
      group: Settings
      label: values
      required: false
      type: array[
      variable: values
    type: sequence[
    variable: match.labelSelector.matchExpressions
  - description: Labels that must all be present.
    group: Settings
    label: match.namespaceSelector.matchLabels
    required: false
    type: map[
    variable: match.namespaceSelector.matchLabels
  - description: Requirements that must all hold.
    group: Settings
    label: match.namespaceSelector.matchExpressions
    required: false
    sequence_questions:
    - description: The label.
      group: Settings
      label: key
      required: true
      type: string
      variable: key
    - description: How the label is tested.
      group: Settings
      label: operator
      options:
      - In
      - NotIn
      - Exists
      - DoesNotExist
      required: true
      type: enum
      variable: operator
    - description: For In and NotIn.
      group: Settings
      label: values
      required: false
      type: array[
      variable: values
    type: sequence[
    variable: match.namespaceSelector.matchExpressions
  - description: >-
      Globs on the names of the pools that it covers, in a kind that has several. By
      default, all that count replicas.
    group: Settings
    label: pools
    required: false
    type: array[
    variable: pools
  - description: The lowest count. min, max and allowed count as one key.
    group: Settings
    label: min
    required: false
    type: int
    variable: min
  - description: The highest count.
    group: Settings
    label: max
    required: false
    type: int
    variable: max
  - description: The only counts permitted, as numbers and inclusive ranges.
    group: Settings
    label: allowed
    required: false
    type: array[
    variable: allowed
  - description: "0 is a parked state: within bounds, and needing no acknowledgement."
    group: Settings
    label: allowZero
    required: false
    type: boolean
    variable: allowZero
  - description: The members vote.
    group: Settings
    label: quorum
    required: false
    type: boolean
    variable: quorum
  - description: A decrease that ends below this needs acknowledging.
    group: Settings
    label: acknowledgeBelow
    required: false
    type: int
    variable: acknowledgeBelow
  - description: The least gap between an autoscaler's minimum and maximum.
    group: Settings
    label: minAutoscalerSpread
    required: false
    type: int
    variable: minAutoscalerSpread
  - description: The topology keys over which spread-missing demands that pods are spread.
    group: Settings
    label: spreadKeys
    required: false
    type: array[
    variable: spreadKeys
  - description: Why the entry exists. The findings that it causes show this.
    group: Settings
    label: reason
    required: false
    type: string
    variable: reason
  type: sequence[
  variable: bounds
- description: Kinds that hold a count, added to or overriding the catalog.
  group: Settings
  label: customKinds
  required: false
  sequence_questions:
  - description: The API group, which is empty for the core group.
    group: Settings
    label: group
    required: true
    type: string
    variable: group
  - description: The kind.
    group: Settings
    label: kind
    required: true
    type: string
    variable: kind
  - description: >-
      The resource name, by which /scale is recognised. Required for a kind not in
      the catalog.
    group: Settings
    label: plural
    required: false
    type: string
    variable: plural
  - description: The members vote, and an even count is denied.
    group: Settings
    label: quorum
    required: false
    type: boolean
    variable: quorum
  - description: It is a Kubernetes control plane.
    group: Settings
    label: controlPlane
    required: false
    type: boolean
    variable: controlPlane
  - description: Its pod template. It then gets every rule about workloads.
    group: Settings
    label: podTemplate
    required: false
    type: string
    variable: podTemplate
  - description: The kind whose update strategy it has.
    group: Settings
    label: rollsOutLike
    options:
    - Deployment
    - StatefulSet
    - Rollout
    - DeploymentConfig
    - CloneSet
    required: false
    type: enum
    variable: rollsOutLike
  - description: It is not judged while a controller owns it.
    group: Settings
    label: leftToOwner
    required: false
    type: boolean
    variable: leftToOwner
  - description: "For simulate: its pods that vote, where no StatefulSet owns them."
    group: Settings
    label: votingPods
    required: false
    sequence_questions:
    - description: The program's name in messages.
      group: Settings
      label: title
      required: true
      type: string
      variable: title
    - description: The labels that they have.
      group: Settings
      label: labels
      required: true
      type: map[
      variable: labels
    - description: The label that the pods of one group agree on.
      group: Settings
      label: groupedBy
      required: true
      type: string
      variable: groupedBy
    type: sequence[
    variable: votingPods
  - description: >-
      The count. Required for a kind not in the catalog, unless it has pools or
      groups.
    group: Settings
    label: replicasPath
    required: false
    type: string
    variable: replicasPath
  - description: Another field, which wins where it is set.
    group: Settings
    label: overriddenBy
    required: false
    type: string
    variable: overriddenBy
  - description: A list, whose length wins where it is greater.
    group: Settings
    label: lengthOf
    required: false
    type: string
    variable: lengthOf
  - description: 0 is a way to stop it, or stands for the default.
    group: Settings
    label: zero
    options:
    - parked
    - default
    required: false
    type: enum
    variable: zero
  - description: The only counts permitted, unless bounds say otherwise.
    group: Settings
    label: allowed
    required: false
    type: array[
    variable: allowed
  - description: What becomes of the members that go.
    group: Settings
    label: decrease
    options:
    - orderly
    - blunt
    - oneByOne
    - refused
    required: false
    type: enum
    variable: decrease
  - description: >-
      What it counts, if not replicas, such as shard. Bounds then reach it only by
      naming it in pools.
    group: Settings
    label: counts
    required: false
    type: string
    variable: counts
  - description: The program's name in messages.
    group: Settings
    label: title
    required: false
    type: string
    variable: title
  - description: What an even number of voters means.
    group: Settings
    label: even
    options:
    - wasteful
    - denied
    - fatal
    - handled
    - twoIsTooFew
    required: false
    type: enum
    variable: even
  - description: The most members that vote.
    group: Settings
    label: mostVotes
    required: false
    type: int
    variable: mostVotes
  - description: How a member is removed safely, as an instruction.
    group: Settings
    label: removal
    required: false
    type: string
    variable: removal
  - description: Their kind.
    group: Settings
    label: siblings.kind
    required: true
    type: string
    variable: siblings.kind
  - description: The kind that they all belong to.
    group: Settings
    label: siblings.owner
    required: true
    type: string
    variable: siblings.owner
  - description: The field in which each names its owner.
    group: Settings
    label: siblings.ownerPath
    required: true
    type: string
    variable: siblings.ownerPath
  - description: The owner's list of their names.
    group: Settings
    label: siblings.listedAt
    required: false
    type: string
    variable: siblings.listedAt
  type: sequence[
  variable: customKinds
- description: >-
    How programs elect a leader and whether they vote, added to or overriding the
    catalog.
  group: Settings
  label: programs
  required: false
  sequence_questions:
  - description: A glob on the image, with or without its tag.
    group: Settings
    label: image
    required: false
    type: string
    variable: image
  - description: The flag that switches election, such as --ha.
    group: Settings
    label: flag
    required: false
    type: string
    variable: flag
  - description: The variable that switches election, in place of a flag.
    group: Settings
    label: env
    required: false
    type: string
    variable: env
  - description: What holds when no switch is written.
    group: Settings
    label: election
    options:
    - enabled
    - disabled
    - singleton
    - not-needed
    required: false
    type: enum
    variable: election
  - description: The flag takes no =value, or only a file can switch election, or nothing can.
    group: Settings
    label: switch
    options:
    - bare
    - file
    - none
    required: false
    type: enum
    variable: switch
  - description: The first version that takes the switch.
    group: Settings
    label: switchSince
    required: false
    type: string
    variable: switchSince
  - description: The first version that reads those.
    group: Settings
    label: aliasesSince
    required: false
    type: string
    variable: aliasesSince
  - description: The first version that elects at all.
    group: Settings
    label: electsSince
    required: false
    type: string
    variable: electsSince
  - description: Every replica serves, and the leader only does a chore.
    group: Settings
    label: activeActive
    required: false
    type: boolean
    variable: activeActive
  - description: The lease that it takes when none is named.
    group: Settings
    label: lease
    required: false
    type: string
    variable: lease
  - description: >-
      The namespace of its Lease, where that is not the pod's own but what
      --namespace gives, or else this.
    group: Settings
    label: leaseNamespace
    required: false
    type: string
    variable: leaseNamespace
  - description: By default, its lock is not a Lease in the pod's own namespace.
    group: Settings
    label: locksElsewhere
    required: false
    type: boolean
    variable: locksElsewhere
  - description: >-
      The lease duration. Given alone, the deadline is half of it and the retry
      period a quarter.
    group: Settings
    label: timings.lease
    required: false
    type: int
    variable: timings.lease
  - description: The renew deadline.
    group: Settings
    label: timings.renew
    required: false
    type: int
    variable: timings.renew
  - description: The retry period. Given alone, the lease is 6 of them and the deadline 5.
    group: Settings
    label: timings.retry
    required: false
    type: int
    variable: timings.retry
  - description: Whether its pods vote.
    group: Settings
    label: role
    options:
    - voter
    - non-voter
    required: false
    type: enum
    variable: role
  - description: >-
      The clustered program of the catalog that a renamed image is a copy of, such as
      etcd.
    group: Settings
    label: runs
    required: false
    type: string
    variable: runs
  - description: A clustered program's id. The keys below need one.
    group: Settings
    label: name
    required: false
    type: string
    variable: name
  - description: The format of a file whose name does not tell.
    group: Settings
    label: format
    options:
    - properties
    - yaml
    - json
    - braces
    - xml
    required: false
    type: enum
    variable: format
  - description: >-
      How a member's data is moved off, as an instruction, where removal does not do
      that.
    group: Settings
    label: draining
    required: false
    type: string
    variable: draining
  - description: "In place of removal: what to do once the members have stopped, as an instruction."
    group: Settings
    label: afterRemoval
    required: false
    type: string
    variable: afterRemoval
  - description: How to grow past a setting that repeats the count, as a sentence.
    group: Settings
    label: addition
    required: false
    type: string
    variable: addition
  - description: >-
      Of an even number of voters it leaves one out of the vote, so that losing just
      half is a guess.
    group: Settings
    label: leavesOneOut
    required: false
    type: boolean
    variable: leavesOneOut
  - description: Whether new, empty members can outvote the old ones.
    group: Settings
    label: increase
    options:
    - free
    - oneByOne
    required: false
    type: enum
    variable: increase
  - description: What several pods on one volume come to.
    group: Settings
    label: writer
    options:
    - alone
    - ownsItsFolder
    - dependsOnDatabase
    - dependsOnVolume
    required: false
    type: enum
    variable: writer
  - description: The program's name in messages.
    group: Settings
    label: title
    required: false
    type: string
    variable: title
  - description: What an even number of voters means.
    group: Settings
    label: even
    options:
    - wasteful
    - denied
    - fatal
    - handled
    - twoIsTooFew
    required: false
    type: enum
    variable: even
  - description: The most members that vote.
    group: Settings
    label: mostVotes
    required: false
    type: int
    variable: mostVotes
  - description: How a member is removed safely, as an instruction.
    group: Settings
    label: removal
    required: false
    type: string
    variable: removal
  type: sequence[
  variable: programs
- default: auto
  description: Whether look-ups are made when possible, must work, or are never made.
  group: Settings
  label: preflight
  options:
  - auto
  - required
  - skip
  required: false
  type: enum
  variable: preflight
- default: mixed
  description: >-
    Whether the policy server watches a kind in each namespace, or once for the
    cluster. mixed watches quotas, LimitRanges and add-ons once. Verdicts are the same.
  group: Settings
  label: lookupScope
  options:
  - mixed
  - namespace
  - cluster
  required: false
  type: enum
  variable: lookupScope
- default: allow
  description: Whether an update may keep a violation that it does not worsen.
  group: Settings
  label: existingViolations
  options:
  - allow
  - deny
  required: false
  type: enum
  variable: existingViolations
- default: Recreate
  description: The rollout strategy that a repair gives a lone controller.
  group: Settings
  label: singletonStrategy
  options:
  - Recreate
  - NoSurge
  required: false
  type: enum
  variable: singletonStrategy
- default: false
  description: Copies each denial into the warnings, which monitor mode passes on.
  group: Settings
  label: repeatDenialsAsWarnings
  required: false
  type: boolean
  variable: repeatDenialsAsWarnings
- description: Has no effect, and can be removed.
  group: Settings
  label: repairedEarlier
  required: false
  type: array[
  variable: repairedEarlier
