// One example of each incident that the policy prevents.

export interface Example {
  title: string;
  manifests: string;
  settings?: string;
  against?: string;
}

function deployment(name: string, replicas: number, flag?: string): string {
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
${flag ? `          args:\n            - ${flag}\n` : ""}`;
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

export const EXAMPLES: Example[] = [
  {
    title: "Lone operator",
    manifests: deployment("operator", 1, "--leader-elect"),
    settings: "rules:\n  election-redundant: fix\n",
  },
  { title: "Two without a lease", manifests: deployment("operator", 2, "--leader-elect=false") },
  {
    title: "Even control planes",
    manifests: `# Hosted, so 2 is fine.\n${controlPlane("KamajiControlPlane", "v1alpha1", 2)}---
# Each machine runs an etcd member.\n${controlPlane("KubeadmControlPlane", "v1beta2", 2)}`,
  },
  {
    title: "3 to 1 by accident",
    manifests: controlPlane("KubeadmControlPlane", "v1beta2", 1),
    against: controlPlane("KubeadmControlPlane", "v1beta2", 3),
  },
  { title: "Canary woken at 1", manifests: deployment("web", 1), against: `${AUTOSCALER}---\n${deployment("web", 0)}` },
  { title: "Budget blocks drains", manifests: BUDGET, against: deployment("web", 3) },
  {
    title: "Stale CRD",
    manifests: crd(["category: {type: string, enum: [cni]}"]),
    against: crd(["category: {type: string, enum: [cni, dns]}", "tier: {type: string}"]),
  },
  {
    title: "Skipped validation",
    manifests: INSTALL_CONFIG,
    settings: "# Skips look-ups, and nothing else.\npreflight: skip\n",
  },
];
