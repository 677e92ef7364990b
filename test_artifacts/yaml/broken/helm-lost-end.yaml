{{- if .Values.enabled }}
kind: Service
