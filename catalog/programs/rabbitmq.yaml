# RabbitMQ, whose quorum queues and metadata store vote. Without peer discovery, its pods are separate brokers.
source: rabbitmq/rabbitmq-website, the clustering guide
programs:
  - name: rabbitmq
    title: RabbitMQ
    images: [rabbitmq]
    votes: &clustered
      any:
        - setting: [cluster_formation.peer_discovery_backend, cluster_formation.classic_config.nodes.*]
        - {setting: $RABBITMQ_PLUGINS, contains: peer_discovery, anywhere: K8S_SERVICE_NAME}
    mayVote: true
    # Stopped first, or only forgotten, it takes the majority from whatever has two members left.
    removal: run rabbitmq-queues grow and shrink, then stop_app and reset
    # A quorum queue has 3 members by default, on any of the pods.
    copies: {count: 2, when: *clustered, guess: true, breaks: a quorum queue of 3 members can lose its majority}
    waitsForPeers: {probe: {phrases: [check_running, node_health_check]}}
examples:
  - name: one node is no majority of five
    object: {kind: StatefulSet, replicas: 1, container: {image: rabbitmq:4.0}, mount: {/etc/rabbitmq: ConfigMap/web}}
    cluster: [{kind: ConfigMap, data: {rabbitmq.conf: cluster_formation.peer_discovery_backend = k8s}}]
    was: {replicas: 5}
    denied: [scale-down-unacknowledged]
    mended: {annotations: {replica-guard/acknowledge-scale-down: 5->1}}
  - name: two nodes that go at once can take most of a quorum queue's members
    object: {kind: StatefulSet, replicas: 3, container: {image: rabbitmq:4.0}, mount: {/etc/rabbitmq: ConfigMap/web}}
    cluster: [{kind: ConfigMap, data: {rabbitmq.conf: cluster_formation.peer_discovery_backend = k8s}}]
    was: {replicas: 5}
    warned: [scale-down-unacknowledged]
    says: [rabbitmq-queues, delete any surplus pod]
    mended: {replicas: 4}
