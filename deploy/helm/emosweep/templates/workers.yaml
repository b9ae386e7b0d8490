{{- range $name, $own := .Values.pools }}
{{- $pool := mergeOverwrite (deepCopy $.Values.worker) (deepCopy $own) }}
{{- if $pool.gpus }}
{{- $_ := merge $pool.resources (dict "limits" (dict "nvidia.com/gpu" $pool.gpus)) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "emosweep.name" $ }}-{{ $name }}
  labels: {{- include "emosweep.labels" $ | nindent 4 }}
spec:
  replicas: {{ $pool.replicas }}
  # A new pod may need the very cards that an old one holds.
  strategy: {type: Recreate}
  selector:
    matchLabels: &labels
      {{- include "emosweep.labels" $ | nindent 6 }}
      app.kubernetes.io/component: worker
      emosweep/pool: {{ quote $name }}
  template:
    metadata:
      labels: *labels
      annotations: {{ toJson $pool.annotations }}
    spec:
      {{- include "emosweep.pod" (list $ $pool) | nindent 6 }}
      terminationGracePeriodSeconds: {{ $pool.graceSeconds }}
      {{- with $pool.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      containers:
        # It serves nothing, so it has no probes. It ends hung trainers itself, and exits if refused.
        - name: worker
          {{- include "emosweep.container" (list $ $pool) | nindent 10 }}
          args:
            - worker
            - --join={{ include "emosweep.scheme" $ }}://{{ include "emosweep.name" $ }}:8470
            - --token-file=/etc/emosweep/worker.token
            - --dir=/var/lib/emosweep
            - --temporary
            - --device={{ if $pool.gpus }}gpu{{ else }}cpu{{ end }}
            {{- if $pool.advertise }}
            - --advertise=$(POD_IP)
            {{- end }}
            {{- range $pool.args }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: EMOSWEEP_LOG_FORMAT, value: {{ $.Values.logFormat }}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            {{- if $.Values.secrets.tls }}
            - {name: SSL_CERT_FILE, value: /etc/emosweep/ca.crt}
            {{- end }}
            {{- range $pool.env }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: home, emptyDir: {}}
        {{- include "emosweep.volumes" (list $ $pool.sharedMemory "ca.crt") | nindent 8 }}
{{- end }}
