// One example of each incident that the policy prevents, and one that passes.

import type { Work } from "./work.js";

export interface Example {
  title: string;
  shows: string;
  work: Work;
}

/** `more` continues the container, or with less indentation the pod. */
function deployment(name: string, replicas: number, more = ""): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${String(replicas)}
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}}
    spec:
      containers:
        - name: ${name}
          image: example.com/${name}:1.0
${more}`;
}

function operator(replicas: number, flag: string): string {
  return deployment("operator", replicas, `          args:\n            - ${flag}\n`);
}

function controlPlane(kind: string, version: string, replicas: number): string {
  return `apiVersion: controlplane.cluster.x-k8s.io/${version}
kind: ${kind}
metadata:
  name: prod
spec:
  replicas: ${String(replicas)}
`;
}

function crd(properties: string[]): string {
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: addons.example.com
spec:
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
${properties.map((property) => `                ${property}\n`).join("")}`;
}

const AUTOSCALER = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 3
  maxReplicas: 9
`;

const CPU_METRIC = `  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
`;

const BUDGET = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 75%
  selector:
    matchLabels: {app: web}
`;

const INSTALL_CONFIG = `# OpenShift's install-config.yaml
apiVersion: v1
baseDomain: example.com
metadata:
  name: prod
controlPlane:
  replicas: 2
platform:
  none: {}
`;

const ZOOKEEPER = `apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: zk
spec:
  replicas: 5
  serviceName: zk
  selector:
    matchLabels: {app: zk}
  template:
    metadata:
      labels: {app: zk}
    spec:
      containers:
        - name: zookeeper
          image: zookeeper:3.9
          env:
            - name: ZOO_SERVERS
              value: >-
                server.1=zk-0.zk:2888:3888
                server.2=zk-1.zk:2888:3888
                server.3=zk-2.zk:2888:3888
`;

const MOUNTS_UPLOADS = `          volumeMounts:
            - {name: uploads, mountPath: /uploads}
      volumes:
        - name: uploads
          persistentVolumeClaim: {claimName: uploads}
`;

const CLAIM = `apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
spec:
  accessModes: [ReadWriteOnce]
`;

const QUOTA = `apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard: {requests.cpu: "1"}
`;

const WEBHOOK = `apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: injector
webhooks:
  - name: injector.example.com
    clientConfig:
      service: {namespace: default, name: injector}
    rules:
      - {apiGroups: [""], operations: [CREATE], resources: [pods]}
---
apiVersion: v1
kind: Service
metadata:
  name: injector
spec:
  selector: {app: injector}
`;

const POSTGRESQL = `apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: orders
spec:
  instances: 2
  postgresql:
    synchronous: {method: any, number: 2}
  storage: {size: 10Gi}
`;

function example(title: string, shows: string, manifests: string, more: Partial<Work> = {}): Example {
  return { title, shows, work: { manifests, settings: "", against: "", ...more } };
}

export const EXAMPLES: [Example, ...Example[]] = [
  example(
    "Lone operator",
    "A single operator exits whenever it loses its lease, though nobody else wants it. These settings let the policy repair that.",
    operator(1, "--leader-elect"),
    { settings: "rules:\n  election-redundant: fix\n" },
  ),
  example(
    "Two without a lease",
    "With leader election switched off, both replicas of an operator act on the same objects.",
    operator(2, "--leader-elect=false"),
  ),
  example(
    "Even control planes",
    "Two members are fine for a hosted control plane, but not where each machine runs etcd.",
    `# Hosted, so 2 is fine.\n${controlPlane("KamajiControlPlane", "v1alpha1", 2)}---
# Each machine runs an etcd member.\n${controlPlane("KubeadmControlPlane", "v1beta2", 2)}`,
  ),
  example(
    "3 to 1 by accident",
    "The control plane is stored with 3 machines, so this manifest would remove two of them.",
    controlPlane("KubeadmControlPlane", "v1beta2", 1),
    { against: controlPlane("KubeadmControlPlane", "v1beta2", 3) },
  ),
  example(
    "Canary woken at 1",
    "A Deployment is started from 0 with one replica, though its stored autoscaler says that the load needs three.",
    deployment("web", 1),
    { against: `${AUTOSCALER}---\n${deployment("web", 0)}` },
  ),
  example(
    "Budget blocks drains",
    "75% of the 3 stored replicas rounds up to 3, so no node that runs one can ever be drained.",
    BUDGET,
    { against: deployment("web", 3) },
  ),
  example(
    "Stale CRD",
    "An older copy of a CustomResourceDefinition would remove a field and a value from the stored one.",
    crd(["category: {type: string, enum: [cni]}"]),
    { against: crd(["category: {type: string, enum: [cni, dns]}", "tier: {type: string}"]) },
  ),
  example(
    "Skipped validation",
    "Skipping the preflight checks skips look-ups in the cluster. The count is still checked.",
    INSTALL_CONFIG,
    { settings: "# Skips look-ups, and nothing else.\npreflight: skip\n" },
  ),
  example(
    "Five pods, three members",
    "ZooKeeper is scaled to 5 while its own configuration lists 3 members.",
    ZOOKEEPER,
  ),
  example(
    "Rollout on one disk",
    "A rolling update starts the new pod before the old one has let go of a volume that only one node can mount.",
    `${deployment("shop", 1, MOUNTS_UPLOADS)}---\n${CLAIM}`,
  ),
  example(
    "No room to roll out",
    "Two replicas fill the stored quota, so the extra pod that each rollout needs can never start.",
    deployment("shop", 2, "          resources:\n            requests: {cpu: 500m}\n"),
    { against: QUOTA },
  ),
  example(
    "Autoscaler with no metric",
    "An autoscaler measures CPU use against the pods' request, and these pods have none.",
    `${AUTOSCALER}${CPU_METRIC}---\n${deployment("web", 3).replace("  replicas: 3\n", "")}`,
  ),
  example(
    "Webhook scaled to 0",
    "Every new pod must pass a stored webhook, and this change stops the only pods that answer it.",
    deployment("injector", 0),
    { against: `${WEBHOOK}---\n${deployment("injector", 2)}` },
  ),
  example(
    "PostgreSQL short of standbys",
    "An operator's own resource is judged too. Each commit here waits for 2 standbys, but 2 instances leave only one.",
    POSTGRESQL,
  ),
  example(
    "A plain pass",
    "Four replicas under a budget of 75% leave one pod free to be evicted, so nothing is wrong.",
    `${deployment("web", 4)}---\n${BUDGET}`,
  ),
];
