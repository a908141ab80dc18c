{{- /* What keeps running on the earlier server during a move. See _handover.tpl. */}}
{{- $kept := include "replica-guard.handover" . | fromJson }}
{{- range concat $kept.policies $kept.servers }}
---
apiVersion: {{ .apiVersion }}
kind: {{ .kind }}
metadata: {{- include "replica-guard.metadata" (list $ .metadata.name 0) | nindent 2 }}
spec: {{- toYaml .spec | nindent 2 }}
{{- end }}
{{- if $kept.servers }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "replica-guard.metadata" (list . .Values.name -2) | nindent 2 }}
  namespace: {{ quote .Values.ownServer.namespace }}
{{- end }}
