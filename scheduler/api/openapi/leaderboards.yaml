paths:
  /api/v1/sweeps/{sweep}/leaderboard:
    get:
      operationId: get_sweep_leaderboard
      tags: &tags [Leaderboards and curves]
      x-roles: &users [viewer, member, admin]
      summary: A sweep's configs, each with the mean and deviation of its seeds
      parameters:
        - &sweep {$ref: "#/components/parameters/Sweep"}
        - &sort {name: sort, in: query, description: "A setting, or a validation or train metric. Without it, the objective.", schema: {type: string}}
        - &order {name: order, in: query, description: "Without it, the best or the lowest setting first.", schema: {type: string, enum: [asc, desc]}}
        - &where {name: where, in: query, description: "What may be sorted by, one of = != < <= > >=, and a value: lr<1e-4.", schema: {type: array, maxItems: 20, items: {type: string}}}
        - &variant {name: variant, in: query, schema: {type: string}}
        - &model {name: model, in: query, schema: {type: string}}
        - &state {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}}
        - &q {name: q, in: query, description: "Part of the name of its variant, model or sweep.", schema: {type: string}}
        - &tag {name: tag, in: query, description: "Of one of its jobs, or across sweeps of its sweep.", schema: {type: string}}
        - &starred {name: starred, in: query, description: Likewise., schema: {type: boolean}}
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 200, default: 50}}
        - &offset {name: offset, in: query, schema: &count {type: integer, minimum: 0}}
      responses: &a_leaderboard
        "200":
          description: Those with no value come last, and by a metric the pruned ones just before them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/datasets/{dataset}/leaderboard:
    get:
      operationId: get_dataset_leaderboard
      tags: *tags
      x-roles: *users
      summary: The same across the sweeps and logged runs on a dataset, less the archived ones
      parameters:
        - {$ref: "#/components/parameters/Dataset"}
        - {name: project, in: query, schema: {type: string}}
        - *sort
        - *order
        - *where
        - *variant
        - *model
        - *state
        - *q
        - *tag
        - *starred
        - *limit
        - *offset
      responses: *a_leaderboard
  /api/v1/sweeps/{sweep}/sample:
    get:
      operationId: get_sample
      tags: *tags
      x-roles: *users
      summary: For parallel coordinates. Its scored configs; or if they are too many, the best tenth of `limit` and an even draw of the rest
      parameters: [*sweep, {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 1000, default: 300}}]
      responses:
        "200":
          description: The best first.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sample"}}}
        default: *failure
  /api/v1/sweeps/{sweep}/curves:
    get:
      operationId: get_sweep_curves
      tags: *tags
      x-roles: *users
      summary: One metric by epoch for several configs, with the range of their seeds
      parameters:
        - *sweep
        - {name: config, in: query, description: "Without any, up to 8: those that are running, then the best.", schema: {type: array, maxItems: 20, items: {type: string}}}
        - {name: metric, in: query, description: Without it the objective., schema: {type: string}}
        - &points {name: points, in: query, description: The most in a curve. A longer one keeps its ends and each stretch's lowest and highest., schema: {type: integer, minimum: 4, maximum: 100000, default: 1000}}
      responses:
        "200":
          description: In the order asked for.
          content: {application/json: {schema: {$ref: "#/components/schemas/Bands"}}}
        default: *failure
  /api/v1/jobs/{job}/curves:
    get:
      operationId: get_curves
      tags: *tags
      x-roles: *users
      summary: A job's metrics by epoch
      parameters: [{$ref: "#/components/parameters/Job"}, *points]
      responses:
        "200":
          description: For each metric, a list of [step, value]. A trainer's step is its epoch.
          content: {application/json: {schema: {$ref: "#/components/schemas/Curves"}}}
        default: *failure

components:
  schemas:
    Leaderboard:
      type: object
      additionalProperties: false
      required: [objective, total, searched, metrics, rows]
      properties:
        objective: {$ref: "#/components/schemas/Objective"}
        total: {type: integer, description: Of the rows on all pages.}
        searched: {type: array, items: {type: string}, description: The settings that differ within this page and a draw of 200 configs.}
        metrics: {type: array, items: {type: string}, description: Those that the page's rows have.}
        rows: {type: array, items: {$ref: "#/components/schemas/Standing"}}
    Standing:
      type: object
      description: One config of one sweep.
      additionalProperties: false
      required: [config, sweep, sweep_name, project, owner, logged, model, variant, variants, settings, state,
                 best, n, metrics, jobs]
      properties:
        config: {type: string}
        sweep: {type: integer}
        sweep_name: {type: string}
        project: {type: string}
        owner: {type: string}
        logged: {type: boolean}
        model: &maybe_text {type: [string, "null"]}
        variant: *maybe_text
        variants: &names {type: array, items: {type: string}}
        settings: {$ref: "#/components/schemas/Settings"}
        state: {$ref: "#/components/schemas/JobState"}
        best: {type: boolean, description: It is its sweep's `best`.}
        n: {type: integer, description: "Its seeds that have succeeded with a score on the objective. Until any has succeeded, `metrics` are of the latest epochs."}
        metrics:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            required: [mean, std, n]
            properties:
              mean: {type: number}
              std: {type: [number, "null"]}
              n: *count
        jobs:
          type: array
          description: The first 100, by seed. Of logged runs with one seed, the one that counts is first.
          items:
            type: object
            additionalProperties: false
            required: [id, seed, state, starred, tags, name, heard_at]
            properties:
              id: {type: integer}
              seed: {type: integer}
              state: {$ref: "#/components/schemas/JobState"}
              starred: {type: boolean}
              tags: {$ref: "#/components/schemas/Tags"}
              name: *maybe_text
              heard_at: {type: [string, "null"], format: date-time}
    Sample:
      type: object
      additionalProperties: false
      required: [objective, total, searched, points]
      properties:
        objective: {$ref: "#/components/schemas/Objective"}
        total: {type: integer, description: Of its scored configs.}
        searched: *names
        points:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [config, job, variant, state, score, settings]
            properties:
              config: {type: string}
              job: {type: integer, description: Its first.}
              variant: *maybe_text
              state: {$ref: "#/components/schemas/JobState"}
              score: {type: number}
              settings: {$ref: "#/components/schemas/Settings"}
    Bands:
      type: object
      additionalProperties: false
      required: [metric, metrics, curves]
      properties:
        metric: {type: string}
        metrics: {type: array, items: {type: string}, description: All that these configs have curves of.}
        curves:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [config, job, variant, state, settings, points]
            properties:
              config: {type: string}
              job: {type: integer, description: Its first.}
              variant: *maybe_text
              state: {$ref: "#/components/schemas/JobState"}
              settings: {$ref: "#/components/schemas/Settings"}
              points:
                type: array
                items:
                  type: object
                  additionalProperties: false
                  required: [step, mean, min, max, n]
                  properties:
                    step: {type: integer}
                    mean: {type: number}
                    min: {type: number}
                    max: {type: number}
                    n: {type: integer, description: The seeds that have reached it.}
    Curves:
      type: object
      additionalProperties: {type: array, items: {type: array, minItems: 2, maxItems: 2, items: {type: number}}}
