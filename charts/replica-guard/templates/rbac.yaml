{{- /*
A list that RBAC refuses hangs the policy server, so the RBAC must come before the policies and go after them. Helm installs
it first, and the sync wave makes Argo CD do so. But Helm also uninstalls it first, so on a server that other policies share,
Helm is told to leave it.
*/}}
{{- $plan := include "replica-guard.plan" . | fromJson }}
{{- if $plan.rbac }}
{{- $account := include "replica-guard.serviceAccount" . | splitList "/" }}
{{- $subject := dict "kind" "ServiceAccount" "namespace" (first $account) "name" (last $account) }}
{{- $kept := include "replica-guard.handover" . | fromJson }}
{{- $isShared := or (not .Values.ownServer.enabled) $kept.subjects }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{- include "replica-guard.metadata" (list . .Values.name -2) | nindent 2 }}
  {{- if $isShared }}
    helm.sh/resource-policy: keep
  {{- end }}
rules: {{- toYaml $plan.rbac | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{- include "replica-guard.metadata" (list . .Values.name -2) | nindent 2 }}
  {{- if $isShared }}
    helm.sh/resource-policy: keep
  {{- end }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ quote .Values.name }}
subjects: {{- prepend $kept.subjects $subject | uniq | toYaml | nindent 2 }}
{{- end }}
