apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: replica-guard
  name: replica-guard
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - replicationcontrollers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  - replicasets
  - statefulsets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps.kruise.io
  resources:
  - clonesets
  - statefulsets
  verbs:
  - get
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cluster.redpanda.com
  resources:
  - nodepools
  - redpandas
  verbs:
  - get
- apiGroups:
  - controlplane.cluster.x-k8s.io
  resources:
  - k0scontrolplanes
  - k0smotroncontrolplanes
  - kamajicontrolplanes
  - kthreescontrolplanes
  - kubeadmcontrolplanes
  - stewardcontrolplanes
  - taloscontrolplanes
  verbs:
  - get
- apiGroups:
  - druid.gardener.cloud
  resources:
  - etcds
  verbs:
  - get
- apiGroups:
  - etcd-operator.cozystack.io
  resources:
  - etcdclusters
  verbs:
  - get
- apiGroups:
  - flink.apache.org
  resources:
  - flinkdeployments
  verbs:
  - get
- apiGroups:
  - grafana.integreatly.org
  resources:
  - grafanas
  verbs:
  - get
- apiGroups:
  - infinispan.org
  resources:
  - infinispans
  verbs:
  - get
- apiGroups:
  - k8s.mariadb.com
  resources:
  - mariadbs
  verbs:
  - get
- apiGroups:
  - kafka.strimzi.io
  resources:
  - kafkaconnects
  - kafkanodepools
  - kafkas
  verbs:
  - get
- apiGroups:
  - kamaji.clastix.io
  resources:
  - tenantcontrolplanes
  verbs:
  - get
- apiGroups:
  - machine.openshift.io
  resources:
  - controlplanemachinesets
  verbs:
  - get
- apiGroups:
  - monitoring.coreos.com
  resources:
  - alertmanagers
  - prometheuses
  verbs:
  - get
- apiGroups:
  - opentelemetry.io
  resources:
  - opentelemetrycollectors
  verbs:
  - get
- apiGroups:
  - operator.knative.dev
  resources:
  - knativeservings
  verbs:
  - get
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - postgresql.cnpg.io
  resources:
  - clusters
  verbs:
  - get
- apiGroups:
  - pxc.percona.com
  resources:
  - perconaxtradbclusters
  verbs:
  - get
- apiGroups:
  - solr.apache.org
  resources:
  - solrclouds
  verbs:
  - get
- apiGroups:
  - steward.butlerlabs.dev
  resources:
  - tenantcontrolplanes
  verbs:
  - get
- apiGroups:
  - argoproj.io
  resources:
  - rollouts
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - flagger.app
  resources:
  - canaries
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - keda.sh
  resources:
  - scaledobjects
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - limitranges
  - resourcequotas
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps.openshift.io
  resources:
  - deploymentconfigs
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - get
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - mutatingwebhookconfigurations
  - validatingwebhookconfigurations
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: replica-guard
  name: replica-guard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: replica-guard
subjects:
- kind: ServiceAccount
  name: policy-server
  namespace: kubewarden
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: replica-guard
  name: replica-guard
spec:
  backgroundAudit: true
  contextAwareResources:
  - apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
  - apiVersion: apps.kruise.io/v1alpha1
    kind: StatefulSet
  - apiVersion: apps.kruise.io/v1beta1
    kind: CloneSet
  - apiVersion: apps.kruise.io/v1beta1
    kind: StatefulSet
  - apiVersion: apps/v1
    kind: Deployment
  - apiVersion: apps/v1
    kind: ReplicaSet
  - apiVersion: apps/v1
    kind: StatefulSet
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
  - apiVersion: cluster.redpanda.com/v1alpha2
    kind: NodePool
  - apiVersion: cluster.redpanda.com/v1alpha2
    kind: Redpanda
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: StewardControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
    kind: KamajiControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KThreesControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0sControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0smotronControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
  - apiVersion: druid.gardener.cloud/v1alpha1
    kind: Etcd
  - apiVersion: etcd-operator.cozystack.io/v1alpha2
    kind: EtcdCluster
  - apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
  - apiVersion: grafana.integreatly.org/v1beta1
    kind: Grafana
  - apiVersion: infinispan.org/v1
    kind: Infinispan
  - apiVersion: k8s.mariadb.com/v1alpha1
    kind: MariaDB
  - apiVersion: kafka.strimzi.io/v1
    kind: Kafka
  - apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnect
  - apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: Kafka
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaConnect
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaNodePool
  - apiVersion: kamaji.clastix.io/v1alpha1
    kind: TenantControlPlane
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
  - apiVersion: monitoring.coreos.com/v1
    kind: Alertmanager
  - apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
  - apiVersion: opentelemetry.io/v1alpha1
    kind: OpenTelemetryCollector
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
  - apiVersion: operator.knative.dev/v1beta1
    kind: KnativeServing
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
  - apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
  - apiVersion: steward.butlerlabs.dev/v1alpha1
    kind: TenantControlPlane
  - apiVersion: v1
    kind: Namespace
  - apiVersion: v1
    kind: ReplicationController
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
  - apiVersion: v1
    kind: PersistentVolumeClaim
  - apiVersion: v1
    kind: ConfigMap
  - apiVersion: flagger.app/v1beta1
    kind: Canary
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
  - apiVersion: v1
    kind: LimitRange
  - apiVersion: v1
    kind: ResourceQuota
  - apiVersion: v1
    kind: Node
  - apiVersion: apps.openshift.io/v1
    kind: DeploymentConfig
  - apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
  - apiVersion: v1
    kind: Service
  failurePolicy: Ignore
  matchConditions:
  - expression: "!(request.userInfo.username in [\"system:serviceaccount:kube-system:horizontal-pod-autoscaler\",\"system:kube-controller-manager\"])"
    name: not-the-hpa-controller
  - expression: "!(request.resource.resource in [\"replicasets\", \"replicationcontrollers\"] && object != null && has(object.metadata.ownerReferences) && object.metadata.ownerReferences.exists(owner, has(owner.controller) && owner.controller))"
    name: not-an-owned-replica-set
  - expression: >-
      request.operation != "UPDATE" || (has(request.subResource) &&
      request.subResource != "") || object.exists(key, !(key in
      ["apiVersion","kind","metadata","status"]) && !(key in oldObject && object[key] == oldObject[key])) ||
      oldObject.exists(key, !(key in ["apiVersion","kind","metadata","status"]) && !(key in object)) ||
      has(object.metadata.labels) != has(oldObject.metadata.labels) ||
      (has(object.metadata.labels) && object.metadata.labels != oldObject.metadata.labels) ||
      (has(object.metadata.annotations) && object.metadata.annotations.exists(key,
      (key.startsWith("replica-guard/") || key in
      ["autoscaling.keda.sh/paused","autoscaling.keda.sh/paused-replicas"]) && !(has(oldObject.metadata.annotations) && key in
      oldObject.metadata.annotations && object.metadata.annotations[key] ==
      oldObject.metadata.annotations[key]))) || (has(oldObject.metadata.annotations) &&
      oldObject.metadata.annotations.exists(key, (key.startsWith("replica-guard/") || key in
      ["autoscaling.keda.sh/paused","autoscaling.keda.sh/paused-replicas"]) &&
      !(has(object.metadata.annotations) && key in object.metadata.annotations &&
      oldObject.metadata.annotations[key] == object.metadata.annotations[key])))
    name: may-change-a-verdict
  - expression: "!(has(request.userInfo.groups) && \"replica-guard:break-glass\" in request.userInfo.groups)"
    name: not-break-glass
  mode: monitor
  module: registry://registry.example/replica-guard:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
  policyServer: default
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - replicationcontrollers
  - apiGroups:
    - apps
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - deployments
    - replicasets
    - statefulsets
  - apiGroups:
    - autoscaling
    apiVersions:
    - v2
    operations:
    - CREATE
    - UPDATE
    resources:
    - horizontalpodautoscalers
  - apiGroups:
    - policy
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - poddisruptionbudgets
  - apiGroups:
    - acid.zalan.do
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - postgresqls
  - apiGroups:
    - apps.kruise.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clonesets
    - statefulsets
  - apiGroups:
    - apps.openshift.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - deploymentconfigs
  - apiGroups:
    - argoproj.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - rollouts
  - apiGroups:
    - butler.butlerlabs.dev
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clusterbootstraps
    - tenantclusters
  - apiGroups:
    - cassandra.datastax.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - cassandradatacenters
  - apiGroups:
    - ceph.rook.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - cephblockpools
    - cephclusters
  - apiGroups:
    - clickhouse-keeper.altinity.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clickhousekeeperinstallations
  - apiGroups:
    - clickhouse.altinity.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clickhouseinstallations
  - apiGroups:
    - cluster.redpanda.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - nodepools
    - redpandas
  - apiGroups:
    - cluster.x-k8s.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clusters
  - apiGroups:
    - controlplane.cluster.x-k8s.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - k0scontrolplanes
    - k0smotroncontrolplanes
    - kamajicontrolplanes
    - kthreescontrolplanes
    - kubeadmcontrolplanes
    - rke2controlplanes
    - stewardcontrolplanes
    - taloscontrolplanes
  - apiGroups:
    - crdb.cockroachlabs.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - crdbclusters
  - apiGroups:
    - databases.spotahome.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - redisfailovers
  - apiGroups:
    - dragonflydb.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - dragonflies
  - apiGroups:
    - druid.gardener.cloud
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - etcds
  - apiGroups:
    - elasticsearch.k8s.elastic.co
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - elasticsearches
  - apiGroups:
    - etcd-operator.cozystack.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - etcdclusters
  - apiGroups:
    - etcd.aenix.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - etcdclusters
  - apiGroups:
    - extensions.hive.openshift.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - agentclusterinstalls
  - apiGroups:
    - flagger.app
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - canaries
  - apiGroups:
    - flink.apache.org
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - flinkdeployments
  - apiGroups:
    - grafana.integreatly.org
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - grafanas
  - apiGroups:
    - infinispan.org
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - infinispans
  - apiGroups:
    - k8s.mariadb.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - mariadbs
  - apiGroups:
    - k8ssandra.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - k8ssandraclusters
  - apiGroups:
    - kafka.strimzi.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - kafkaconnects
    - kafkanodepools
    - kafkas
  - apiGroups:
    - kamaji.clastix.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - tenantcontrolplanes
  - apiGroups:
    - keda.sh
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - scaledobjects
  - apiGroups:
    - loki.grafana.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - lokistacks
  - apiGroups:
    - machine.openshift.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - controlplanemachinesets
  - apiGroups:
    - minio.min.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - tenants
  - apiGroups:
    - mongodbcommunity.mongodb.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - mongodbcommunity
  - apiGroups:
    - monitoring.coreos.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - alertmanagers
    - prometheuses
  - apiGroups:
    - mysql.oracle.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - innodbclusters
  - apiGroups:
    - opensearch.opster.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - opensearchclusters
  - apiGroups:
    - opensearch.org
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - opensearchclusters
  - apiGroups:
    - opentelemetry.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - opentelemetrycollectors
  - apiGroups:
    - operator.knative.dev
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - knativeservings
  - apiGroups:
    - operator.victoriametrics.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - vmclusters
  - apiGroups:
    - pgv2.percona.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - perconapgclusters
  - apiGroups:
    - pingcap.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - tidbclusters
  - apiGroups:
    - postgres-operator.crunchydata.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - postgresclusters
  - apiGroups:
    - postgresql.cnpg.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - clusters
  - apiGroups:
    - psmdb.percona.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - perconaservermongodbs
  - apiGroups:
    - pxc.percona.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - perconaxtradbclusters
  - apiGroups:
    - rabbitmq.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - rabbitmqclusters
  - apiGroups:
    - redis.redis.opstreelabs.in
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - redisclusters
    - redisreplications
    - redissentinels
  - apiGroups:
    - scylla.scylladb.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - scyllaclusters
  - apiGroups:
    - solr.apache.org
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - solrclouds
  - apiGroups:
    - steward.butlerlabs.dev
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - tenantcontrolplanes
  - apiGroups:
    - tempo.grafana.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - tempostacks
  - apiGroups:
    - vault.banzaicloud.com
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - vaults
  - apiGroups:
    - zookeeper.pravega.io
    apiVersions:
    - "*"
    operations:
    - CREATE
    - UPDATE
    resources:
    - zookeeperclusters
  - apiGroups:
    - ""
    - apps
    - apps.kruise.io
    - apps.openshift.io
    - argoproj.io
    - controlplane.cluster.x-k8s.io
    - druid.gardener.cloud
    - etcd-operator.cozystack.io
    - flink.apache.org
    - grafana.integreatly.org
    - infinispan.org
    - k8s.mariadb.com
    - kafka.strimzi.io
    - kamaji.clastix.io
    - machine.openshift.io
    - monitoring.coreos.com
    - opentelemetry.io
    - postgresql.cnpg.io
    - pxc.percona.com
    - solr.apache.org
    - steward.butlerlabs.dev
    apiVersions:
    - "*"
    operations:
    - UPDATE
    resources:
    - alertmanagers/scale
    - clonesets/scale
    - clusters/scale
    - controlplanemachinesets/scale
    - deploymentconfigs/scale
    - deployments/scale
    - etcdclusters/scale
    - etcds/scale
    - flinkdeployments/scale
    - grafanas/scale
    - infinispans/scale
    - k0scontrolplanes/scale
    - k0smotroncontrolplanes/scale
    - kafkaconnects/scale
    - kafkanodepools/scale
    - kamajicontrolplanes/scale
    - kthreescontrolplanes/scale
    - kubeadmcontrolplanes/scale
    - mariadbs/scale
    - opentelemetrycollectors/scale
    - perconaxtradbclusters/scale
    - prometheuses/scale
    - replicasets/scale
    - replicationcontrollers/scale
    - rollouts/scale
    - solrclouds/scale
    - statefulsets/scale
    - stewardcontrolplanes/scale
    - taloscontrolplanes/scale
    - tenantcontrolplanes/scale
  - apiGroups:
    - apiextensions.k8s.io
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - customresourcedefinitions
  settings:
    repeatDenialsAsWarnings: true
  timeoutEvalSeconds: 10
  timeoutSeconds: 10
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: replica-guard
  name: replica-guard-deletes
spec:
  backgroundAudit: false
  contextAwareResources:
  - apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
  - apiVersion: apps.kruise.io/v1alpha1
    kind: StatefulSet
  - apiVersion: apps.kruise.io/v1beta1
    kind: CloneSet
  - apiVersion: apps.kruise.io/v1beta1
    kind: StatefulSet
  - apiVersion: apps/v1
    kind: Deployment
  - apiVersion: apps/v1
    kind: ReplicaSet
  - apiVersion: apps/v1
    kind: StatefulSet
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
  - apiVersion: cluster.redpanda.com/v1alpha2
    kind: NodePool
  - apiVersion: cluster.redpanda.com/v1alpha2
    kind: Redpanda
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: StewardControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
    kind: KamajiControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KThreesControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0sControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0smotronControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
  - apiVersion: druid.gardener.cloud/v1alpha1
    kind: Etcd
  - apiVersion: etcd-operator.cozystack.io/v1alpha2
    kind: EtcdCluster
  - apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
  - apiVersion: grafana.integreatly.org/v1beta1
    kind: Grafana
  - apiVersion: infinispan.org/v1
    kind: Infinispan
  - apiVersion: k8s.mariadb.com/v1alpha1
    kind: MariaDB
  - apiVersion: kafka.strimzi.io/v1
    kind: Kafka
  - apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnect
  - apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: Kafka
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaConnect
  - apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaNodePool
  - apiVersion: kamaji.clastix.io/v1alpha1
    kind: TenantControlPlane
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
  - apiVersion: monitoring.coreos.com/v1
    kind: Alertmanager
  - apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
  - apiVersion: opentelemetry.io/v1alpha1
    kind: OpenTelemetryCollector
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
  - apiVersion: operator.knative.dev/v1beta1
    kind: KnativeServing
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
  - apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
  - apiVersion: steward.butlerlabs.dev/v1alpha1
    kind: TenantControlPlane
  - apiVersion: v1
    kind: Namespace
  - apiVersion: v1
    kind: ReplicationController
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
  - apiVersion: v1
    kind: PersistentVolumeClaim
  - apiVersion: v1
    kind: ConfigMap
  - apiVersion: flagger.app/v1beta1
    kind: Canary
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
  - apiVersion: v1
    kind: LimitRange
  - apiVersion: v1
    kind: ResourceQuota
  - apiVersion: v1
    kind: Node
  - apiVersion: apps.openshift.io/v1
    kind: DeploymentConfig
  - apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
  - apiVersion: v1
    kind: Service
  failurePolicy: Ignore
  matchConditions:
  - expression: "!(request.userInfo.username in [\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:kube-controller-manager\"])"
    name: not-a-clean-up
  - expression: "!(oldObject != null && has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(owner, has(owner.controller) && owner.controller))"
    name: not-owned
  - expression: "!(has(request.userInfo.groups) && \"replica-guard:break-glass\" in request.userInfo.groups)"
    name: not-break-glass
  mode: monitor
  module: registry://registry.example/replica-guard:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
  policyServer: default
  rules:
  - apiGroups:
    - autoscaling
    apiVersions:
    - v2
    operations:
    - DELETE
    resources:
    - horizontalpodautoscalers
  - apiGroups:
    - policy
    apiVersions:
    - v1
    operations:
    - DELETE
    resources:
    - poddisruptionbudgets
  - apiGroups:
    - keda.sh
    apiVersions:
    - "*"
    operations:
    - DELETE
    resources:
    - scaledobjects
  - apiGroups:
    - flagger.app
    apiVersions:
    - "*"
    operations:
    - DELETE
    resources:
    - canaries
  - apiGroups:
    - argoproj.io
    apiVersions:
    - "*"
    operations:
    - DELETE
    resources:
    - rollouts
  settings:
    repeatDenialsAsWarnings: true
  timeoutEvalSeconds: 2
  timeoutSeconds: 2
