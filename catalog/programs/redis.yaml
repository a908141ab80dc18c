# Redis and Valkey: as Sentinel, as a cluster, and as a plain server.
source: valkey-io/valkey, and the page on Sentinel and the cluster tutorial in valkey-io/valkey-doc
programs:
  # Sentinels vote on a failover.
  - name: sentinel
    title: Sentinel
    images: [redis, valkey, redis-sentinel, valkey-sentinel]
    when:
      any:
        - image: [redis-sentinel, valkey-sentinel]
        - mentions: [redis-sentinel, valkey-sentinel, --sentinel]
        - port: 26379
    votes: true
    even: twoIsTooFew
    # One that is stopped any sooner is restarted, and the others find it again.
    afterRemoval: run SENTINEL RESET on each that is left
    needs:
      - {setting: [sentinel.monitor, $REDIS_SENTINEL_QUORUM, $VALKEY_SENTINEL_QUORUM], fragile: no failover can start}
      - {setting: min-replicas-to-write, plus: 1, breaks: writes are refused}
  # Only primaries vote, and a manifest does not show which those are.
  - name: redis-cluster
    title: Redis or Valkey Cluster
    images: [redis-cluster, valkey-cluster, redis, valkey]
    when:
      any:
        - image: [redis-cluster, valkey-cluster]
        - all: [{stateful: true}, {setting: [--cluster-enabled, cluster-enabled], isOn: true}]
    removal: move its slots with --cluster reshard, then del-node it
    sameCluster: true
    repeats:
      - {form: hosts, setting: [$REDIS_NODES, $VALKEY_NODES], firstStart: true, ifFewer: some slots may have no server}
    needs:
      # 3 primaries, each with this many replicas.
      - setting: [$REDIS_CLUSTER_REPLICAS, $VALKEY_CLUSTER_REPLICAS]
        times: 3
        plus: 3
        fragile: there are not the 3 primaries that a failover takes
      - {count: 3, guess: true, fragile: there are not the 3 primaries that a failover takes}
    # Which pods are primaries changes with each failover. Unless the manifest says so, they may have no replicas.
    copies:
      setting: [$REDIS_CLUSTER_REPLICAS, $VALKEY_CLUSTER_REPLICAS]
      default: 0
      plus: 1
      guess: true
      breaks: some slots can lose every server
  # A second server on its data folder fails on the lock, or corrupts it.
  - name: redis
    title: Redis or Valkey
    images: [redis, valkey]
    writer: ownsItsFolder
    dataPaths: [/bitnami/]
    clients: [-cli]
    alone:
      when:
        any:
          - {setting: [$REDIS_REPLICATION_MODE, $VALKEY_REPLICATION_MODE], holds: [master, primary]}
          - {plain: true, not: {any: [{anywhere: [replica, slave, cluster, -cli]}, {setting: [$REDIS_ARGS, $VALKEY_EXTRA_FLAGS]}]}}
      # Bitnami's scripts make all but one of them replicas.
      unless: {anywhere: sentinel}
      guess: true
      fragile: each pod is a primary with keys of its own
      remedy: make the others its replicas
examples:
  - name: a cluster that loses six of nine primaries
    object: {kind: StatefulSet, replicas: 3, container: {image: bitnami/redis-cluster:7.4.1, env: {REDIS_CLUSTER_REPLICAS: 0}}}
    was: {replicas: 9}
    warned: [scale-down-unacknowledged]
    mended: {annotations: {replica-guard/acknowledge-scale-down: 9->3}}
  - name: two primaries behind one Service
    object: {kind: Deployment, replicas: 2, container: {image: redis:7.4}}
    warned: [members-unclustered]
    mended: {container: {args: [--replicaof, primary, "6379"]}}
  - name: two Sentinels survive no failure
    object: {kind: StatefulSet, replicas: 2, container: {image: redis:7.4, command: [redis-sentinel]}}
    warned: [quorum-even]
    mended: {replicas: 4}
  - name: three primaries with a replica each take six pods
    object: {kind: StatefulSet, replicas: 4, container: {image: bitnami/redis-cluster:7.4.1, env: {REDIS_CLUSTER_REPLICAS: 1}}}
    warned: [members-too-few]
    mended: {replicas: 6}
  - name: two servers on one data folder
    object: {kind: StatefulSet, replicas: 2, container: {image: redis:7.4}, mount: {/data: PVC/web}}
    denied: [volume-shared]
    mended: {replicas: 1}
  - name: one node of a cluster that shows no replicas may hold slots alone
    object: {kind: StatefulSet, replicas: 3, container: {image: valkey/valkey:8.0, args: [--cluster-enabled, "yes"]}}
    was: {replicas: 4}
    warned: [scale-down-unacknowledged]
    mended: {annotations: {replica-guard/acknowledge-scale-down: 4->3}}
  - name: Sentinels are reset only after the others have gone
    object: {kind: StatefulSet, replicas: 3, container: {image: redis:7.4, command: [redis-sentinel]}}
    was: {replicas: 7}
    denied: [scale-down-unacknowledged]
    says: ["once they have gone, run SENTINEL RESET"]
