# etcd. Every member votes, and its list of members counts only at the first start.
source: etcd-io/etcd, the guides to clustering, configuration and runtime reconfiguration
programs:
  - name: etcd
    title: etcd
    images: [etcd, etcd-amd64, etcd-arm64]
    when: {not: {mentions: [gateway, grpc-proxy]}}
    format: yaml
    votes: true
    removal: run etcdctl member remove
    addition: >-
      Add one member at a time: run etcdctl member add, then raise the count and the list together, with the initial
      cluster state set to existing
    repeats:
      # A file overrides every flag and variable.
      - form: voters
        setting: initial-cluster
        when: &has-file {setting: [--config-file, $ETCD_CONFIG_FILE]}
        firstStart: true
        ifMore: {breaks: the others exit at start}
        ifFewer: the missing ones count as failed
      - form: voters
        setting: &members [--initial-cluster, $ETCD_INITIAL_CLUSTER]
        unless: *has-file
        firstStart: true
        ifLonger:
          # A script may add the members itself, as the one in Bitnami's image does.
          when:
            all:
              - {path: command.0, holds: [etcd, /usr/local/bin/etcd], whenAbsent: true}
              - not: {setting: [$ETCD_ON_K8S, $BITNAMI_DEBUG]}
              - not: {setting: [--initial-cluster-state, $ETCD_INITIAL_CLUSTER_STATE], holds: existing}
          breaks: the new members would start a second, empty cluster
        ifMore: {breaks: the others exit at start}
        ifFewer: the missing ones count as failed
    waitsForPeers: {probe: {paths: [/health, /readyz], phrases: [endpoint health]}}
    needsPeersToStart: {setting: *members, namesOwnPods: true}
examples:
  - name: one member is no majority of five
    object: {kind: StatefulSet, replicas: 1, container: {image: quay.io/coreos/etcd:v3.5.17}}
    was: {replicas: 5}
    denied: [scale-down-unacknowledged]
    mended: {replicas: 3}
  - name: four members survive no more than three
    object: {kind: StatefulSet, replicas: 4, container: {image: quay.io/coreos/etcd:v3.5.17}}
    warned: [quorum-even]
    mended: {replicas: 3}
  - name: members that only a longer list names start a second cluster
    object:
      kind: StatefulSet
      replicas: 3
      container:
        image: quay.io/coreos/etcd:v3.5.17
        command: [etcd]
        env: {ETCD_INITIAL_CLUSTER: "a=http://web-0.web:2380,b=http://web-1.web:2380,c=http://web-2.web:2380"}
    was: {replicas: 1, container: {env: {ETCD_INITIAL_CLUSTER: "a=http://web-0.web:2380"}}}
    warned: [resize-unsupported]
    says: [etcdctl member add]
    mended:
      container:
        args: [--initial-cluster-state=existing]
