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
