image:
  # Where you have pushed deploy/docker/Dockerfile's images, as TAG-cpu and TAG-cuda.
  repository: emosweep
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The address in sign-in links. By default the Ingress's, or else that of `kubectl port-forward`.
url: ""
# text | json
logFormat: json

# The names of Secrets of your own. The chart takes no secret as a value.
secrets:
  # With the key `worker.token`, of 32 characters or more. By default the chart makes one. Give your
  # own where charts are rendered without the cluster, as by Argo CD, or it changes at each sync.
  workerToken: ""
  # With the key `url`, of a PostgreSQL. By default the scheduler runs one on its volume.
  database: ""
  # With `tls.crt`, `tls.key` and `ca.crt`, for the name of the scheduler's Service. The scheduler
  # then speaks only HTTPS, inside the cluster too.
  tls: ""

scheduler:
  storage:
    size: 100Gi
    # By default the cluster's.
    className: ""
  # A PersistentVolumeClaim of your own, to mount at /backups.
  backupClaim: ""
  # Keeps the pod and its volumes, but runs no scheduler in it, as `emosweep restore` needs.
  stopped: false
  resources:
    requests: {cpu: 1, memory: 2Gi}
  # More flags, and variables such as HF_TOKEN.
  args: []
  env: []
  annotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

service:
  # With LoadBalancer, workers outside the cluster can join. That needs secrets.tls.
  type: ClusterIP
  annotations: {}

ingress:
  # There is no Ingress without one.
  host: ""
  tlsSecret: ""
  className: ""
  # With secrets.tls, ingress-nginx needs nginx.ingress.kubernetes.io/backend-protocol: HTTPS.
  annotations: {}

# What a pool has, unless it says otherwise.
worker:
  replicas: 1
  # Cards for each pod. With any, the pod runs the CUDA image.
  gpus: 0
  # A worker lends its memory limit, so a pod must have one.
  resources:
    limits: {cpu: 4, memory: 8Gi}
  # NCCL's ranks meet in /dev/shm, and the default of 64 MiB is too little.
  sharedMemory: 2Gi
  # A worker gives its jobs 300 s to take their checkpoints.
  graceSeconds: 330
  # Lets one job's ranks span pods. That traffic is neither encrypted nor authenticated.
  advertise: false
  args: []
  env: []
  annotations: {}
  runtimeClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

pools:
  cpu: {}
  gpu:
    replicas: 0
    gpus: 1
    resources:
      limits: {memory: 16Gi}
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
