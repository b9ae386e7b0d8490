# The files of this folder are merged into one document. The router reads it: an operation is served
# by the handler that its operationId names, to a token with one of its x-roles.
openapi: "3.1.0"
info:
  title: emosweep
  version: "1"
  description: Sweeps for emotion recognition in conversation. Metrics are fractions from 0 to 1.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{token: []}]

paths:
  /healthz:
    get:
      operationId: get_health
      tags: [Service]
      x-roles: []
      summary: Whether the scheduler is ready and can reach PostgreSQL
      security: []
      responses:
        "200":
          description: It is ready.
          content:
            application/json:
              schema: {type: object, additionalProperties: false, required: [ready], properties: {ready: {type: boolean}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /livez:
    get:
      operationId: get_liveness
      tags: [Service]
      x-roles: []
      summary: Whether the scheduler answers, with or without PostgreSQL
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {type: object, additionalProperties: false, required: [alive], properties: {alive: {type: boolean}}}
        default: *failure
  /metrics:
    get:
      operationId: get_metrics
      tags: [Service]
      x-roles: [viewer, member, admin]
      summary: The service's own metrics, for Prometheus
      responses:
        "200":
          description: In its text format. Only the jobs that the caller sees are counted.
          content: {text/plain: {schema: {type: string}}}
        default: *failure
  /api/v1/status:
    get:
      operationId: get_status
      tags: [Service]
      x-roles: [viewer, member, admin, worker]
      summary: What `emosweep doctor` judges a server by
      responses:
        "200":
          description: Times are Unix seconds.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: *failure
  /api/v1/openapi.json:
    get:
      operationId: get_openapi
      tags: [Service]
      x-roles: []
      summary: This document
      security: []
      responses:
        "200":
          description: The document.
          content: {application/json: {schema: {type: object, additionalProperties: true, required: [openapi, paths]}}}
        default: *failure

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: A browser sends its session's cookie instead.}
  parameters:
    Sweep: {name: sweep, in: path, required: true, description: An id or else the latest of that name., schema: {type: string}}
    Job: {name: job, in: path, required: true, schema: {type: integer}}
    Dataset: {name: dataset, in: path, required: true, schema: {type: string}}
  responses:
    Failure:
      description: A status from 400 refuses the request, and nothing has changed. After 503, try again.
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  schemas:
    Failure:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error: {type: string}
        field: {type: string, description: "The place in a sweep file, such as settings.lr. Empty for the whole file."}
    Status:
      type: object
      additionalProperties: false
      required: [protocol, build, time, url, is_loopback, certificate_expires_at, link, database, disk, backed_up_at, admin, workers]
      properties:
        protocol: {type: integer}
        build: {type: string}
        time: {type: integer}
        url: {type: string}
        is_loopback: {type: boolean}
        certificate_expires_at: {type: [integer, "null"]}
        link:
          type: object
          description: Where workers connect. A null address is the host that answered.
          additionalProperties: false
          required: [address, port, is_fixed]
          properties: {address: {type: [string, "null"]}, port: {type: integer}, is_fixed: {type: boolean}}
        database:
          type: object
          additionalProperties: false
          required: [version, encoding, is_durable, is_writable, max_connections]
          properties:
            version: {type: integer}
            encoding: {type: string}
            is_durable: {type: boolean}
            is_writable: {type: boolean}
            max_connections: {type: integer}
        disk:
          type: object
          additionalProperties: false
          required: [bytes, free_bytes]
          properties: {bytes: {type: integer}, free_bytes: {type: integer}}
        backed_up_at: {type: [integer, "null"]}
        admin:
          type: [object, "null"]
          description: For an admin alone.
          additionalProperties: false
          required: [has_sweeps, lost_files]
          properties:
            has_sweeps: {type: boolean}
            lost_files: {type: array, items: {$ref: "#/components/schemas/Digest"}}
        workers:
          type: array
          description: Those that are not away.
          items:
            type: object
            additionalProperties: false
            required: [id, name, state, beacon]
            properties:
              id: {type: integer}
              name: {type: string}
              state: {type: string}
              beacon: {$ref: "#/components/schemas/Beacon"}
    Beacon:
      type: [object, "null"]
      description: Where a worker listens, if it advertises an address.
      additionalProperties: false
      required: [host, port]
      properties: {host: {type: string}, port: {type: integer}}
    Digest: {type: string, pattern: "^[0-9a-f]{64}$"}
    Files: {type: object, description: By name., additionalProperties: {$ref: "#/components/schemas/Digest"}}
    Value: {type: [string, number, boolean]}
    Settings: {type: object, description: By their dotted names., additionalProperties: {$ref: "#/components/schemas/Value"}}
    ModelSettings: {type: object, description: What each model takes., additionalProperties: true}
    Metrics: {type: object, additionalProperties: {type: number}}
    JobState: {type: string, enum: [queued, running, succeeded, pruned, diverged, failed, cancelled]}
    SweepState: {type: string, enum: [queued, running, paused, succeeded, failed, cancelled]}
    Objective:
      type: object
      additionalProperties: false
      required: [metric, goal]
      properties: {metric: {type: string}, goal: {type: string, enum: [maximize, minimize]}}
