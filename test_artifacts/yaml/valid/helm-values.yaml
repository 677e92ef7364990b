extra: |
  name: {{ .Release.Name }}
# Write {{ to start an action, as in a/*b
ports: [80]
