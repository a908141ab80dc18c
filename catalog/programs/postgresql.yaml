# PostgreSQL. A second server on its data folder fails on the lock, or corrupts it.
source: postgres/postgres
programs:
  - name: postgresql
    title: PostgreSQL
    images: [postgres, postgresql]
    writer: ownsItsFolder
    dataPaths: [/bitnami/]
    clients: [psql, dumpall]
    sameCluster: true
    # Guesses, as a standby may run anywhere.
    needs:
      - setting: [$POSTGRESQL_NUM_SYNCHRONOUS_REPLICAS, synchronous_standby_names]
        unless: &never-waits {setting: [$POSTGRESQL_SYNCHRONOUS_COMMIT_MODE, synchronous_commit], holds: [local, "off"]}
        plus: 1
        guess: true
        breaks: every commit waits for a standby
      - count: 2
        when: {setting: synchronous_standby_names, holds: "*"}
        unless: *never-waits
        guess: true
        breaks: every commit waits for a standby
    alone:
      when:
        any:
          - {setting: [$POSTGRESQL_REPLICATION_MODE, $POSTGRES_REPLICATION_MODE], holds: master}
          - {plain: true, not: {anywhere: [repl, primary, standby, psql, dump]}}
      guess: true
      fragile: each pod is a database of its own
      remedy: set up replication
examples:
  - name: two servers that do not replicate
    object: {kind: StatefulSet, replicas: 2, container: {image: postgres:17.2}}
    warned: [members-unclustered]
    mended: {replicas: 1}
  - name: two servers on one data folder
    object: {kind: StatefulSet, replicas: 2, container: {image: postgres:17.2}, mount: {/var/lib/postgresql/data: PVC/web}}
    denied: [volume-shared]
    mended: {replicas: 1}
  - name: its client is no second server
    object: {kind: StatefulSet, replicas: 2, container: {image: postgres:17.2, command: [psql]}, mount: {/data: PVC/web}}
    with: [{kind: PVC, spec: {accessModes: [ReadWriteMany]}}]
    silent: true
  - name: two synchronous standbys take three pods
    object: {kind: StatefulSet, replicas: 2, container: {image: postgres:17.2}, mount: {/etc/postgresql: ConfigMap/web}}
    cluster: [{kind: ConfigMap, data: {postgresql.conf: "synchronous_standby_names = 'ANY 2 (*)'"}}]
    was: {replicas: 3}
    warned: [members-too-few]
    mended: {replicas: 4}
  - name: any synchronous standby takes two
    object: {kind: StatefulSet, replicas: 1, container: {image: postgres:17.2, args: [-c, synchronous_standby_names=*]}}
    cluster: []
    warned: [members-too-few]
    mended: {replicas: 2}
  - name: the standbys of a release count, in whichever StatefulSet
    object:
      kind: StatefulSet
      replicas: 1
      container: {image: bitnami/postgresql:17.2.0, env: {POSTGRESQL_NUM_SYNCHRONOUS_REPLICAS: "1"}}
    cluster: [{kind: StatefulSet, name: web-read, replicas: 1, container: {image: bitnami/postgresql:17.2.0}}]
    absent: [members-too-few]
