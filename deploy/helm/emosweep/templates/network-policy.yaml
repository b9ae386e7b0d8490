# Ranks that span pods admit anybody, so only other workers may reach a worker.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "emosweep.name" . }}-workers
  labels: {{- include "emosweep.labels" . | nindent 4 }}
spec:
  podSelector: &workers
    matchLabels:
      {{- include "emosweep.labels" . | nindent 6 }}
      app.kubernetes.io/component: worker
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: *workers}]
