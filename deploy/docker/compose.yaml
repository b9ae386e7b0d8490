# A scheduler and a worker on one machine. See docs/deploy.md.
#   docker compose up --detach                  # lends the cores
#   docker compose --profile gpu up --detach    # and the GPUs
name: emosweep

x-container: &container
  image: emosweep:0.1.0-cpu
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-worker: &worker
  <<: *container
  depends_on:
    scheduler: {condition: service_healthy}
  # A worker gives its jobs 300 s to take their checkpoints.
  stop_grace_period: 330s

services:
  scheduler:
    <<: *container
    build: &build
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    command:
      - scheduler
      - --dir=/var/lib/emosweep/data
      - --listen=0.0.0.0
      - --port=8470
      - --worker-port=8471
      - --worker-token-file=/etc/emosweep/worker.token
      - --url=${EMOSWEEP_PUBLIC_URL:-http://localhost:8470}
    ports: ["127.0.0.1:8470:8470"]
    volumes: ["data:/var/lib/emosweep", "token:/etc/emosweep"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8470/healthz"]
      interval: 5s
      start_period: 5m
    # For PostgreSQL's parallel queries.
    shm_size: 1gb
    stop_grace_period: 60s

  cpu-worker:
    <<: *worker
    hostname: cpu-worker
    command:
      - worker
      - --join=http://scheduler:8470
      - --token-file=/etc/emosweep/worker.token
      - --dir=/var/lib/emosweep/worker
      - --device=cpu
    volumes: ["cpu-cache:/var/lib/emosweep", "token:/etc/emosweep:ro"]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    image: emosweep:0.1.0-cuda
    build:
      <<: *build
      args: {CUDA: "on"}
    hostname: gpu-worker
    command:
      - worker
      - --join=http://scheduler:8470
      - --token-file=/etc/emosweep/worker.token
      - --dir=/var/lib/emosweep/worker
      - --device=gpu
    volumes: ["gpu-cache:/var/lib/emosweep", "token:/etc/emosweep:ro"]
    # NCCL's ranks meet in shared and locked memory, and Docker's 64 MB is too little.
    shm_size: 2gb
    ulimits: {memlock: -1}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: all, capabilities: [gpu]}]

volumes:
  data:
  token:
  cpu-cache:
  gpu-cache:
