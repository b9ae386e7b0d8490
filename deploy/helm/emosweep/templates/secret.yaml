{{- if not .Values.secrets.workerToken }}
{{- $earlier := lookup "v1" "Secret" .Release.Namespace (include "emosweep.name" .) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "emosweep.name" . }}
  labels: {{- include "emosweep.labels" . | nindent 4 }}
data:
  worker.token: {{ dig "data" "worker.token" (randAlphaNum 48 | b64enc) $earlier }}
{{- end }}
