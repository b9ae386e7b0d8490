{{- if and (ne .Values.service.type "ClusterIP") (not .Values.secrets.tls) }}
{{- fail "service.type is LoadBalancer, so tokens would leave the cluster in the clear; set secrets.tls" }}
{{- end }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "emosweep.name" . }}
  labels: {{- include "emosweep.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "emosweep.labels" . | nindent 4 }}
    app.kubernetes.io/component: scheduler
  ports:
    - {name: api, port: 8470, targetPort: api, appProtocol: {{ include "emosweep.scheme" . }}}
    - {name: workers, port: 8471, targetPort: workers}
