# MinIO. A pool cannot be resized, and with a local path it is a single writer.
source: minio/minio, the guide to distributed mode
programs:
  - name: minio
    title: MinIO
    images: [minio, image-minio]
    when: {not: {mentions: gateway}}
    removal: run mc admin decommission on its whole pool
    repeats:
      - form: hosts
        setting: &pools [$MINIO_VOLUMES, $MINIO_DISTRIBUTED_NODES, $@]
        ifMore: {breaks: the others are in no pool}
        ifFewer: the missing ones count as failed drives
        fixed: {breaks: a MinIO pool cannot be resized; add another pool to grow}
    alone:
      when: {all: [{mentions: server}, {not: {setting: *pools, contains: ["://", "...", $]}}]}
      guess: true
      fragile: each pod is a store of its own
      remedy: start a new pool that names them all
    writer: ownsItsFolder
    dataPaths: [/export, /bitnami/]
examples:
  - name: a fifth pod is in no pool
    object: {kind: StatefulSet, replicas: 5, container: {image: minio/minio, args: [server, "http://web-{0...3}.web/data"]}}
    denied: [members-mismatch]
    mended: {replicas: 4}
  - name: two servers on one data folder
    object: {kind: StatefulSet, replicas: 2, container: {image: minio/minio, args: [server, /export]}, mount: {/export: PVC/web}}
    denied: [volume-shared]
    mended: {replicas: 1}
  - name: a lone server's drive cannot join a pool
    object: {kind: StatefulSet, replicas: 4, container: {image: minio/minio, args: [server, "http://web-{0...3}.web/data"]}}
    was: {replicas: 1, container: {args: [server, /data]}}
    denied: [resize-unsupported]
    never: [add another pool]
  - name: nor can it leave one
    object: {kind: StatefulSet, replicas: 1, container: {image: minio/minio, args: [server, /data]}}
    was: {replicas: 4, container: {args: [server, "http://web-{0...3}.web/data"]}}
    denied: [resize-unsupported]
  - name: two servers with a local path each
    object: {kind: StatefulSet, replicas: 2, container: {image: minio/minio, args: [server, /data]}}
    warned: [members-unclustered]
    mended: {replicas: 1}
