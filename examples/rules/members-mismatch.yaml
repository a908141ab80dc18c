fails:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: zk}
  spec:
    replicas: 5
    template:
      spec:
        containers:
        - name: zookeeper
          image: zookeeper:3.9
          env:
          - {name: ZOO_SERVERS, value: "server.1=zk-0.zk:2888:3888 server.2=zk-1.zk:2888:3888 server.3=zk-2.zk:2888:3888"}
message: >-
  StatefulSet "zk" would have 5 replicas (spec.replicas), but ZOO_SERVERS lists 3 of its pods, so the others
  exit at start or run alone. Raise the count and the server list together, one member at a time.
passes:
  spec: {replicas: 3}
