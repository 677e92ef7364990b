{{/* 1) the chart's name }} */}}
{{- define "demo.name" -}}
it's {{ printf "%s}} (" (default `)` .Values.name) }} ]
{{- end }}
