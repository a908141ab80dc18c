#!/usr/bin/env bats

load helpers

zookeeper() {
  deployment zk "$1" | jq '.kind = "StatefulSet" | .spec.serviceName = "zk" | .spec.template.spec |= (
    .volumes = [{name: "conf", configMap: {name: "zk"}}]
    | .containers[0] += {image: "zookeeper:3.9", volumeMounts: [{name: "conf", mountPath: "/conf"}]})'
}

list_servers() {
  local servers
  servers=$(jq -nr --argjson count "$1" 'range($count) | "server.\(. + 1)=zk-\(.).zk:2888:3888"')
  kubectl create configmap zk --from-literal "zoo.cfg=$servers" --dry-run=client -o json | apply
}

@test "a ConfigMap decides the verdict, with only the RBAC that manifest prints" {
  under default
  list_servers 3
  zookeeper 3 | apply
  denied members-mismatch kubectl scale statefulset zk --replicas 5
  list_servers 5
  run -0 kubectl scale statefulset zk --replicas 5
  [[ $output != *members-mismatch* ]]
  run -1 kubectl auth can-i list configmaps --as system:serviceaccount:kubewarden:policy-server
  [[ $output == no* ]]
}

# The remedy for a scale-down tells of this, and the lab's controller follows it.
@test "under OrderedReady, two removed members that are unready stay until one is deleted" {
  under none
  zookeeper 3 | apply
  all_three_are_ready() { mark_pods_ready && has statefulset/zk '.status.readyReplicas == 3'; }
  eventually all_three_are_ready
  kubectl patch pod zk-1 zk-2 --subresource status --type merge -p '{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}'
  eventually has statefulset/zk '.status.readyReplicas == 1'
  kubectl scale statefulset zk --replicas 1
  eventually has statefulset/zk '.status.observedGeneration == .metadata.generation'
  has pods '.items | length == 3'
  kubectl delete pod zk-2
  eventually has pods '[.items[].metadata.name] == ["zk-0"]'
}
