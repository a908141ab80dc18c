{{- if .Values.ownServer.enabled }}
{{- $own := .Values.ownServer }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "replica-guard.metadata" (list . .Values.name -2) | nindent 2 }}
  namespace: {{ quote $own.namespace }}
---
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata: {{- include "replica-guard.metadata" (list . .Values.name -1) | nindent 2 }}
spec:
  image: {{ required "ownServer.image is missing; use the image of your other PolicyServers" $own.image | quote }}
  replicas: {{ int $own.replicas }}
  serviceAccountName: {{ quote .Values.name }}
  {{- if not (or (hasKey $own.spec "maxUnavailable") (hasKey $own.spec "minAvailable")) }}
  maxUnavailable: 1
  {{- end }}
  {{- if not (hasKey $own.spec "affinity") }}
  {{- /* Only preferred: with as many nodes as replicas, a required term would leave a rollout's extra pod no place. */}}
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        {{- range $key, $weight := dict "kubernetes.io/hostname" 100 "topology.kubernetes.io/zone" 50 }}
        - weight: {{ $weight }}
          podAffinityTerm:
            topologyKey: {{ $key }}
            labelSelector:
              matchLabels:
                kubewarden/policy-server: {{ quote $.Values.name }}
        {{- end }}
  {{- end }}
  {{- /* A policy's own limit cannot exceed its webhook's, but a server's can. The API server then always gives up first. */}}
  {{- $env := dict "KUBEWARDEN_POLICY_TIMEOUT" "30" }}
  {{- /* With several network threads, a race in the server's HTTP client can hang a look-up. Policies still run in parallel. */}}
  {{- $_ := set $env "TOKIO_WORKER_THREADS" "1" }}
  {{- range $own.spec.env }}{{ $_ := unset $env .name }}{{ end }}
  env:
    {{- range $name, $value := $env }}
    - {name: {{ $name }}, value: {{ quote $value }}}
    {{- end }}
    {{- with $own.spec.env }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- with omit ($own.spec | default dict) "env" }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}
