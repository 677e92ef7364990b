metadata:
  name: {{ include "demo.name" . }}
  {{- if and (.Values.a) (not .Values.b }}
  labels: {}
  {{- end }}
