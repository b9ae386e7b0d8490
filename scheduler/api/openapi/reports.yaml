paths:
  /api/v1/sweeps/{sweep}/report:
    get:
      operationId: get_report
      x-roles: [viewer, member, admin]
      summary: Compare the variants
      parameters: [{name: sweep, in: path, required: true, description: An id or else the latest of that name., schema: {type: string}}]
      responses:
        "200":
          description: The table.
          content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}
        default: {$ref: "#/components/responses/Failure"}

components:
  schemas:
    Report:
      type: object
      required: [metric, rows, notes]
      properties:
        metric: {type: string}
        notes: &names {type: array, items: {type: string}}
        rows:
          type: array
          items:
            type: object
            properties:
              variant: {type: string}
              settings: {$ref: "#/components/schemas/Settings"}
              searched: *names
              best_job: {type: [integer, "null"]}
              validation_mean: &maybe_number {type: [number, "null"]}
              n: {type: integer, minimum: 0}
              mean: *maybe_number
              std: *maybe_number
              delta: *maybe_number
              delta_low: *maybe_number
              delta_high: *maybe_number
              p: *maybe_number
