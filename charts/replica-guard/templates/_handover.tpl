{{/*
A move to another server replaces the policies, and the new ones judge nothing until they are active. So the release keeps
some of what is running until then. This gives that as JSON: the `policies` in protect mode, the release's own `servers`
that they run on, and the binding's `subjects`, without which a look-up on the earlier server would hang. For the
notes, it also tells whether the release `wasProtecting`.
*/}}
{{- define "replica-guard.handover" -}}
{{- $kept := dict "policies" list "subjects" list "servers" list "wasProtecting" false }}
{{- if and .Release.IsUpgrade (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1") }}
  {{- $server := include "replica-guard.server" . }}
  {{- $earlier := list }}
  {{- $statuses := list }}
  {{- range (lookup "policies.kubewarden.io/v1" "ClusterAdmissionPolicy" "" "").items }}
    {{- if not (include "replica-guard.owns" (list $ .)) }}{{ continue }}{{ end }}
    {{- if eq .spec.mode "protect" }}{{ $_ := set $kept "wasProtecting" true }}{{ end }}
    {{- if eq .spec.policyServer $server }}
      {{- $statuses = append $statuses (dig "status" "policyStatus" "" .) }}
    {{- else }}
      {{- $earlier = append $earlier . }}
    {{- end }}
  {{- end }}
  {{- if $earlier }}
    {{- $binding := lookup "rbac.authorization.k8s.io/v1" "ClusterRoleBinding" "" .Values.name }}
    {{- $_ := set $kept "subjects" ($binding.subjects | default list) }}
  {{- end }}
  {{- if and (eq .Values.mode "protect") (ne (uniq $statuses | join ",") "active") }}
    {{- range $earlier }}
      {{- if eq .spec.mode "protect" }}{{ $_ := set $kept "policies" (append $kept.policies .) }}{{ end }}
    {{- end }}
  {{- end }}
  {{- $own := lookup "policies.kubewarden.io/v1" "PolicyServer" "" .Values.name }}
  {{- if and $kept.policies (not .Values.ownServer.enabled) (include "replica-guard.owns" (list . $own)) }}
    {{- $_ := set $kept "servers" (list $own) }}
  {{- end }}
{{- end }}
{{- toJson $kept }}
{{- end }}

{{/* Takes the root and a stored object. Gives some text if the object is this release's, and is not being deleted. */}}
{{- define "replica-guard.owns" -}}
{{- $release := (index . 0).Release }}
{{- $metadata := (index . 1).metadata | default dict }}
{{- $owner := list (dig "annotations" "meta.helm.sh/release-namespace" "" $metadata) (dig "annotations" "meta.helm.sh/release-name" "" $metadata) }}
{{- if and (deepEqual $owner (list $release.Namespace $release.Name)) (not $metadata.deletionTimestamp) }}yes{{ end }}
{{- end }}
