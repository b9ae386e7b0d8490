paths:
  /api/v1/workers:
    get:
      operationId: list_workers
      tags: &tags [Cluster]
      x-roles: &users [viewer, member, admin]
      summary: List the workers, with what runs on them
      responses:
        "200":
          description: By id.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Worker"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
    post:
      operationId: join_worker
      tags: *tags
      x-roles: &workers [worker, admin]
      summary: For workers. Trade a token and a public key for the ZeroMQ socket's port and key
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [protocol, name, public_key, incarnation, beacon, capacity, temporary]
              properties:
                protocol: {type: integer}
                name: {type: string}
                public_key: {type: string, description: "CURVE, in Z85."}
                incarnation: {type: integer}
                beacon: {$ref: "#/components/schemas/Beacon"}
                temporary: &temporary {type: boolean, description: It is not listed while it is away.}
                capacity:
                  type: object
                  additionalProperties: false
                  required: [device, slots, units, bf16, memory_mib, spans]
                  properties:
                    device: &device {type: string, enum: [cpu, gpu]}
                    slots: &count {type: integer, minimum: 0}
                    units: *count
                    bf16: {type: boolean}
                    memory_mib: *count
                    spans: {type: boolean}
      responses:
        "200":
          description: Where to connect.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [worker, public_key, address, port, heartbeat_seconds, history]
                properties:
                  worker: {type: integer}
                  public_key: {type: string}
                  address: {type: [string, "null"], description: Null for the host that answered.}
                  port: {type: integer}
                  heartbeat_seconds: {type: number}
                  history: {type: string, description: It changes when the server is restored.}
        default: *failure
  /api/v1/workers/{worker}/drain:
    post:
      operationId: drain_worker
      tags: *tags
      x-roles: [admin]
      summary: Give a worker no more jobs, and move its running ones by checkpoint
      parameters:
        - {name: worker, in: path, required: true, description: An id or a name., schema: {type: string}}
        - {name: undo, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: The worker.
          content: {application/json: {schema: {$ref: "#/components/schemas/Worker"}}}
        default: *failure
  /api/v1/queue:
    get:
      operationId: get_queue
      tags: *tags
      x-roles: *users
      summary: The sweeps that have jobs waiting
      responses:
        "200":
          description: By priority, and then the oldest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/QueuedSweep"}}}}
        default: *failure
  /api/v1/jobs/{job}/assignment:
    get:
      operationId: get_assignment
      tags: *tags
      x-roles: *workers
      summary: For workers. What a job computes, and from which files
      parameters: [{$ref: "#/components/parameters/Job"}, {name: attempt, in: query, schema: *count}]
      responses:
        "200":
          description: The assignment.
          content: {application/json: {schema: {$ref: "#/components/schemas/Assignment"}}}
        default: *failure

components:
  schemas:
    Worker:
      type: object
      additionalProperties: false
      required: [id, name, state, temporary, device, slots, busy_slots, units, bf16, memory_mib, spans, use, jobs]
      properties:
        id: {type: integer}
        name: {type: string}
        state: {type: string, description: "ready, draining, drained, away, or `out of service: ` and why."}
        temporary: *temporary
        device: *device
        slots: *count
        busy_slots: *count
        units: {type: integer, description: "Its GPUs, or on a CPU its groups of cores."}
        bf16: {type: boolean}
        memory_mib: {type: integer, description: "Of each GPU, or on a CPU of the whole machine."}
        spans: {type: boolean, description: Its ranks may join those of other workers.}
        use:
          type: array
          description: Of each GPU in turn, or on a CPU of the whole machine.
          items:
            type: object
            additionalProperties: false
            required: [slots, busy_slots, reserved_mib]
            properties:
              slots: *count
              busy_slots: *count
              reserved_mib: {type: integer, description: Set aside by the jobs' estimates. It is not measured.}
        jobs:
          type: array
          description: Those that one sees.
          items:
            type: object
            additionalProperties: false
            required: [id, sweep, sweep_name, owner, kind, variant, progress, slots, reserved_mib]
            properties:
              id: {type: integer}
              sweep: {type: integer}
              sweep_name: {type: string}
              owner: {type: string}
              kind: &kind {type: string, enum: [train, encode]}
              variant: {type: [string, "null"]}
              progress: {type: number}
              slots: {type: array, description: Slot i is on unit i modulo `units`., items: *count}
              reserved_mib: *count
    QueuedSweep:
      type: object
      additionalProperties: false
      required: [sweep, name, owner, priority, device, ranks, queued, running, ready, job, reason]
      properties:
        sweep: {type: integer}
        name: {type: string}
        owner: {type: string}
        priority: {type: integer}
        device: {enum: [cpu, gpu, null], description: Null until it is settled.}
        ranks: {type: integer}
        queued: *count
        running: *count
        ready:
          description: The jobs that would start if there were workers for them, by a rank's memory.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [memory_mib, jobs]
            properties: {memory_mib: *count, jobs: *count}
        job: {type: integer, description: Its first that waits.}
        reason: {type: string, description: Why that one does.}
    Assignment:
      type: object
      additionalProperties: false
      required: [task, inputs, ranks, meeting]
      properties:
        task:
          type: object
          additionalProperties: false
          required: [kind, model, settings, seed, objective]
          properties:
            kind: *kind
            model: {type: string}
            settings: {$ref: "#/components/schemas/Settings"}
            seed: {type: integer}
            objective: {$ref: "#/components/schemas/Objective"}
        inputs: {$ref: "#/components/schemas/Files"}
        ranks: {type: integer}
        meeting: {anyOf: [{$ref: "#/components/schemas/Meeting"}, {type: "null"}]}
    Meeting:
      type: object
      additionalProperties: false
      required: [host, port]
      properties:
        host: {type: string}
        port: {type: integer}
