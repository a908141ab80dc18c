# Consul's servers.
source: hashicorp/consul, server_serf.go and the agent's configuration reference
programs:
  - name: consul
    title: Consul
    images: [consul, consul-enterprise]
    format: braces
    votes:
      any:
        - setting: &expected [--bootstrap-expect, $CONSUL_BOOTSTRAP_EXPECT, bootstrap_expect]
        - {setting: [--server, server], isOn: true}
        - {setting: $CONSUL_AGENT_MODE, holds: server}
    mayVote: {path: .spec.volumeClaimTemplates}
    neverVotes: {setting: [--read-replica, read_replica], isOn: true}
    leavesCleanly:
      any:
        - {setting: leave_on_terminate, isOn: true}
        - {path: lifecycle.preStop.exec.command, contains: leave}
    removal: run consul leave
    sameCluster: [--datacenter, $CONSUL_DATACENTER, datacenter]
    addition: Raise bootstrap_expect along with the count
    repeats:
      - form: total
        setting: *expected
        when: {setting: *expected, holds: "1"}
        firstStart: true
        ifMore: {breaks: each new server leads an empty cluster of its own}
        ifFewer: no leader is elected
      - {form: total, setting: *expected, firstStart: true, ifFewer: no leader is elected}
    waitsForPeers: {probe: {phrases: ['/v1/status/leader |', '/v1/status/leader \']}}
examples:
  - name: one server is no majority of five
    object: {kind: StatefulSet, replicas: 1, container: {image: hashicorp/consul:1.20.1, args: [agent, -server]}}
    was: {replicas: 5}
    denied: [scale-down-unacknowledged]
    mended: {replicas: 3}
  - name: new servers that expect only one elect themselves
    object: {kind: StatefulSet, replicas: 3, container: {image: hashicorp/consul:1.20.1, args: [agent, -server, -bootstrap-expect=1]}}
    was: {replicas: 1}
    denied: [members-mismatch]
    mended: {container: {args: [agent, -server, -bootstrap-expect=3]}}
