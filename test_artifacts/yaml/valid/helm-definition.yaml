{{- define "demo.conf" -}}
auth {
  token: {{ .Values.token | quote }}
}
{{- end }}
