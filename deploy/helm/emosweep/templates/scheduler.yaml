# A StatefulSet, since it never starts a second pod on the volume, which also outlives the release.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "emosweep.name" . }}-scheduler
  labels: {{- include "emosweep.labels" . | nindent 4 }}
spec:
  replicas: 1
  serviceName: {{ include "emosweep.name" . }}
  # So that an upgrade can replace a pod that never became ready.
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels
      {{- include "emosweep.labels" . | nindent 6 }}
      app.kubernetes.io/component: scheduler
  template:
    metadata:
      labels: *labels
      annotations: {{ toJson .Values.scheduler.annotations }}
    spec:
      {{- include "emosweep.pod" (list . .Values.scheduler) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: scheduler
          {{- include "emosweep.container" (list . .Values.scheduler) | nindent 10 }}
          {{- if .Values.scheduler.stopped }}
          command: [tini, --, sleep, infinity]
          {{- else }}
          args:
            - scheduler
            - --dir=/var/lib/emosweep/data
            - --listen=0.0.0.0
            - --port=8470
            - --worker-port=8471
            - --worker-token-file=/etc/emosweep/worker.token
            - {{ printf "--url=%s" (include "emosweep.url" .) | quote }}
            {{- if .Values.secrets.tls }}
            - --tls-cert=/etc/emosweep/tls.crt
            - --tls-key=/etc/emosweep/tls.key
            {{- end }}
            {{- range .Values.scheduler.args }}
            - {{ quote . }}
            {{- end }}
          {{- end }}
          env:
            - {name: EMOSWEEP_LOG_FORMAT, value: {{ .Values.logFormat }}}
            {{- with .Values.secrets.database }}
            - name: EMOSWEEP_DATABASE
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: url}
            {{- end }}
            {{- range .Values.scheduler.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: api, containerPort: 8470}
            - {name: workers, containerPort: 8471}
          {{- if not .Values.scheduler.stopped }}
          {{- $scheme := include "emosweep.scheme" . | upper }}
          # Ten minutes, for PostgreSQL's recovery and an upgrade's migrations.
          startupProbe:
            httpGet: {path: /livez, port: api, scheme: {{ $scheme }}}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /healthz, port: api, scheme: {{ $scheme }}}
            periodSeconds: 5
            timeoutSeconds: 5
          # A restart would not bring back a database that is away.
          livenessProbe:
            httpGet: {path: /livez, port: api, scheme: {{ $scheme }}}
            timeoutSeconds: 10
            failureThreshold: 6
          {{- end }}
      volumes:
        {{- include "emosweep.volumes" (list . "1Gi" "tls.crt" "tls.key") | nindent 8 }}
        {{- with .Values.scheduler.backupClaim }}
        - {name: backups, persistentVolumeClaim: {claimName: {{ quote . }}}}
        {{- end }}
  volumeClaimTemplates:
    - metadata: {name: home}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.scheduler.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.scheduler.storage.size }}}
