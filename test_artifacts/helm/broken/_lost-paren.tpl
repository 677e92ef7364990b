{{- define "demo.name" -}}
{{- default .Chart.Name (trunc 63 .Values.name -}}
{{- end }}
