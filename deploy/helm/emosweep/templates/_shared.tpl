{{/* Short enough to leave room for a pool's name. */}}
{{- define "emosweep.name" -}}
{{- $name := .Release.Name -}}
{{- if not (contains "emosweep" $name) }}{{ $name = printf "%s-emosweep" $name }}{{ end -}}
{{- $name | trunc 36 | trimSuffix "-" -}}
{{- end }}

{{- define "emosweep.labels" -}}
app.kubernetes.io/name: emosweep
app.kubernetes.io/instance: {{ quote .Release.Name }}
{{- end }}

{{- define "emosweep.scheme" -}}
{{ if .Values.secrets.tls }}https{{ else }}http{{ end }}
{{- end }}

{{- define "emosweep.url" -}}
{{- if .Values.url }}{{ .Values.url }}
{{- else if .Values.ingress.host }}https://{{ .Values.ingress.host }}
{{- else }}{{ include "emosweep.scheme" . }}://localhost:8470
{{- end }}
{{- end }}

{{/* Takes the root, and the scheduler's or a pool's values. */}}
{{- define "emosweep.pod" -}}
{{- $root := first . }}{{ $own := last . -}}
automountServiceAccountToken: false
# They would be named EMOSWEEP_..., like the program's own variables.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  # Otherwise each mount opens PostgreSQL's folder to the group, and it refuses to start.
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson $root.Values.image.pullSecrets }}
nodeSelector: {{ toJson $own.nodeSelector }}
tolerations: {{ toJson $own.tolerations }}
affinity: {{ toJson $own.affinity }}
{{- end }}

{{/* Takes the root, and the scheduler's or a pool's values. */}}
{{- define "emosweep.container" -}}
{{- $root := first . }}{{ $own := last . }}
{{- $tag := default $root.Chart.AppVersion $root.Values.image.tag -}}
image: "{{ $root.Values.image.repository }}:{{ $tag }}-{{ if $own.gpus }}cuda{{ else }}cpu{{ end }}"
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
resources: {{ toJson $own.resources }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: home, mountPath: /var/lib/emosweep}
  - {name: secrets, mountPath: /etc/emosweep, readOnly: true}
  - {name: tmp, mountPath: /tmp}
  - {name: shm, mountPath: /dev/shm}
  {{- if $own.backupClaim }}
  - {name: backups, mountPath: /backups}
  {{- end }}
{{- end }}

{{/* All but `home`. Takes the root, the size of /dev/shm, and the keys of secrets.tls to show. */}}
{{- define "emosweep.volumes" -}}
{{- $root := first . -}}
- {name: tmp, emptyDir: {}}
- {name: shm, emptyDir: {medium: Memory, sizeLimit: {{ index . 1 }}}}
- name: secrets
  projected:
    defaultMode: 288 # 0440
    sources:
      - secret:
          name: {{ $root.Values.secrets.workerToken | default (include "emosweep.name" $root) | quote }}
          items: [{key: worker.token, path: worker.token}]
      {{- if $root.Values.secrets.tls }}
      - secret:
          name: {{ quote $root.Values.secrets.tls }}
          items:
            {{- range slice . 2 }}
            - {key: {{ . }}, path: {{ . }}}
            {{- end }}
      {{- end }}
{{- end }}
