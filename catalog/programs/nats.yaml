# NATS, whose servers vote only with both JetStream and routes.
source: nats-io/nats-server, raft.go and the JetStream clustering guide
programs:
  - name: nats
    title: NATS JetStream
    images: [nats, nats-server]
    format: braces
    votes: &clustered-jetstream
      all:
        - {setting: [--js, --jetstream, jetstream], isOn: true}
        - not: {setting: [jetstream.enabled, jetstream.enable], holds: "false"}
        - setting: &routes [--routes, cluster.routes]
    mayVote: {path: .spec.volumeClaimTemplates}
    removal: run nats server cluster peer-remove
    repeats:
      - {form: hosts, setting: *routes, when: *clustered-jetstream, firstStart: true, ifFewer: the missing ones count as failed}
    needs:
      - {count: 2, when: *clustered-jetstream, breaks: it elects no leader in cluster mode}
    # The server places a stream's replicas, usually 3, on any of the pods.
    copies: {count: 2, when: *clustered-jetstream, guess: true, breaks: a stream of 3 replicas can lose its majority}
    waitsForPeers: {probe: {paths: [/healthz, "/healthz?js-meta-only=true"]}}
examples:
  - name: one server elects no leader in cluster mode
    object:
      kind: StatefulSet
      replicas: 1
      container: {image: nats:2.10.22, args: [--jetstream, "--routes=nats://web-0.web:6222"]}
    denied: [members-too-few]
    mended: {replicas: 3}
  - name: two servers that go at once can take most of a stream's replicas
    object: {kind: StatefulSet, replicas: 3, container: {image: nats:2.10.22, args: [--jetstream, "--routes=nats://web:6222"]}}
    was: {replicas: 5}
    warned: [scale-down-unacknowledged]
    says: [peer-remove]
    mended: {annotations: {replica-guard/acknowledge-scale-down: 5->3}}
