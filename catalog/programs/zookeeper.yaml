# ZooKeeper, also as Pulsar runs it.
source: apache/zookeeper, QuorumPeer and QuorumPeerConfig, and the images' entry points
programs:
  - name: zookeeper
    title: ZooKeeper
    images: [zookeeper, cp-zookeeper, kubernetes-zookeeper, pulsar, pulsar-all]
    when: {any: [{not: {image: [pulsar, pulsar-all]}}, {mentions: zookeeper}]}
    votes: true
    increase: oneByOne
    removal: take it out of the server list, in this write or by reconfig
    addition: Raise the count and the server list together, one member at a time
    repeats:
      - form: voters
        setting: &servers [server.*, $ZOO_SERVERS, $ZOOKEEPER_SERVERS]
        unless: &reconfigures {setting: reconfigEnabled, isOn: true}
        isMembership: true
        # With a list of one, each is a standalone server.
        ifMore: {breaks: the others exit at start or run alone}
        ifFewer: the missing ones count as failed
      # The list is then kept in a file that the servers write themselves.
      - {form: voters, setting: *servers, when: *reconfigures, firstStart: true, ifFewer: the missing ones count as failed}
      - form: number
        setting: [$ZK_REPLICAS, --servers]
        ifMore: {breaks: the others exit at start}
        ifFewer: the missing ones count as failed
examples:
  - name: servers that are not in the list exit
    object:
      kind: StatefulSet
      replicas: 5
      container: {image: zookeeper:3.9, env: {ZOO_SERVERS: "server.1=web-0.web:2888:3888 server.2=web-1.web:2888:3888 server.3=web-2.web:2888:3888"}}
    denied: [members-mismatch]
    mended: {replicas: 3}
  - name: two new servers can outvote a lone one, which is a race
    object: &three
      kind: StatefulSet
      replicas: 3
      container: {image: zookeeper:3.9, env: {ZOO_SERVERS: "server.1=web-0.web:2888:3888 server.2=web-1.web:2888:3888 server.3=web-2.web:2888:3888"}}
    was: {replicas: 1, container: {env: {ZOO_SERVERS: "server.1=web-0.web:2888:3888"}}}
    warned: [resize-unsupported]
    says: [Go to 2 first]
  - name: servers that were in the list all along only come back
    object: *three
    was: {replicas: 1}
    absent: [resize-unsupported]
  - name: a server that restarts at once with a list of one goes on alone
    object:
      kind: StatefulSet
      replicas: 1
      spec: {podManagementPolicy: Parallel}
      container: {image: zookeeper:3.9, env: {ZOO_SERVERS: "server.1=web-0.web:2888:3888"}}
    was: *three
    warned: [scale-down-unacknowledged]
  - name: under OrderedReady that restart can wait for a quorum
    object: {kind: StatefulSet, replicas: 1, container: {image: zookeeper:3.9, env: {ZOO_SERVERS: "server.1=web-0.web:2888:3888"}}}
    was: *three
    denied: [scale-down-unacknowledged]
