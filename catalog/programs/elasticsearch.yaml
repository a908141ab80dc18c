# Elasticsearch and OpenSearch. The master-eligible nodes vote, and of an even number one is left out.
source: elastic/elasticsearch, the pages on node roles, bootstrapping and voting configurations
programs:
  - name: elasticsearch
    title: Elasticsearch or OpenSearch
    images: [elasticsearch, elasticsearch-oss, opensearch]
    format: yaml
    votes: &is-master
      any:
        - setting: &roles
            - $ES_SETTING_NODE_ROLES
            - $node.roles
            - $ELASTICSEARCH_NODE_ROLES
            - $OPENSEARCH_NODE_ROLES
            - $ELASTICSEARCH_NODE_TYPE
            - node.roles
          holds: [master, cluster_manager]
        # A node with no roles written has them all. Before 7.9, each role had a switch of its own.
        - all:
            - not: {setting: *roles}
            - not: {setting: [$ES_SETTING_NODE_MASTER, $node.master, $NODE_MASTER, node.master], holds: "false"}
    mayVote:
      any:
        - setting: &first-masters
            - $cluster.initial_master_nodes
            - $ES_SETTING_CLUSTER_INITIAL__MASTER__NODES
            - $cluster.initial_cluster_manager_nodes
            - $ELASTICSEARCH_CLUSTER_MASTER_HOSTS
            - $OPENSEARCH_CLUSTER_MASTER_HOSTS
            - cluster.initial_master_nodes
            - cluster.initial_cluster_manager_nodes
          namesOwnPods: true
        - {path: .metadata.name, contains: master}
    neverVotes: &single-node {setting: [$ES_SETTING_DISCOVERY_TYPE, $discovery.type, discovery.type], holds: single-node}
    even: handled
    leavesOneOut: true
    # Health needs a master, unless it is asked for locally. So does any request that OpenSearch's security plugin checks.
    waitsForPeers:
      any:
        - probe: {phrases: [_cluster/health], unless: [local]}
        - {image: opensearch, probe: {phrases: ['--fail https://localhost:9200']}}
    removal: move any shards off, and POST it to /_cluster/voting_config_exclusions
    draining: move its data off
    sameCluster: [$ES_SETTING_CLUSTER_NAME, $cluster.name, $ELASTICSEARCH_CLUSTER_NAME, $OPENSEARCH_CLUSTER_NAME, cluster.name]
    repeats:
      - form: one
        when: *single-node
        because: discovery.type single-node
        ifMore: {breaks: the pods would not share their data}
      - {form: voters, setting: *first-masters, firstStart: true, ifFewer: a new cluster may never form}
    # An index has one replica by default.
    copies:
      count: 2
      when: {any: [{setting: *roles, contains: data}, {not: {any: [{setting: *roles}, {setting: [$node.data, node.data], holds: "false"}]}}]}
      guess: true
      breaks: some shards can lose every copy
    # The one need is of masters, so only they count towards it.
    holdsData: *is-master
    needs:
      - setting:
          - $MINIMUM_MASTER_NODES
          - $ELASTICSEARCH_MINIMUM_MASTER_NODES
          - $discovery.zen.minimum_master_nodes
          - discovery.zen.minimum_master_nodes
        when: {before: 7.0.0}
        breaks: no master is elected
examples:
  - name: three single nodes are not a cluster
    object: {kind: StatefulSet, replicas: 3, container: {image: elasticsearch:8.16.0, env: {discovery.type: single-node}}}
    denied: [members-mismatch]
    mended: {replicas: 1}
  - name: one master is no majority of three
    object:
      kind: StatefulSet
      replicas: 1
      container: {image: opensearchproject/opensearch:2.18.0, env: {node.roles: cluster_manager}}
    was: {replicas: 3}
    denied: [scale-down-unacknowledged]
  - name: of two masters only one votes, and it may be the one that stays
    object: {kind: StatefulSet, replicas: 1, container: {image: opensearchproject/opensearch:2.18.0, env: {node.roles: cluster_manager}}}
    was: {replicas: 2}
    warned: [scale-down-unacknowledged]
    says: [move any shards off]
  - name: data nodes do not vote
    object: {kind: StatefulSet, replicas: 1, container: {image: opensearchproject/opensearch:2.18.0, env: {node.roles: data}}}
    was: {replicas: 2}
    silent: true
  - name: two data nodes that go at once can take a shard and its replica
    object: {kind: StatefulSet, replicas: 1, container: {image: opensearchproject/opensearch:2.18.0, env: {node.roles: data}}}
    was: {replicas: 3}
    warned: [scale-down-unacknowledged]
    mended: {replicas: 2}
