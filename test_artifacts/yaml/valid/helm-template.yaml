{{- /* 1) the chart's labels */ -}}
metadata:
  name: "{{ include "demo.name" . | trimSuffix "-" }}"
  labels:
    {{- range $key, $value := .Values.labels }}
    {{ $key }}: {{ printf "%s]" $value | quote }}
    {{- end }}
