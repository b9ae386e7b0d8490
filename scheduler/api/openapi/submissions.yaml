paths:
  /api/v1/sweeps:
    post:
      operationId: submit_sweep
      tags: [Sweeps]
      x-roles: &members [member, admin]
      summary: Check a sweep file and queue its jobs
      x-max-bytes: 1048576
      parameters:
        - &dry_run {name: dry_run, in: query, description: List the train jobs and queue nothing., schema: {type: boolean}}
        - &set {name: set, in: query, description: KEY=VALUE over the file., schema: &names {type: array, items: {type: string}}}
        - &file {name: file, in: query, description: The file's name in messages., schema: {type: string}}
        - &limit {name: limit, in: query, description: The most jobs that a dry run lists., schema: &count {type: integer, minimum: 0}}
        - {name: Idempotency-Key, in: header, description: A repeat returns the first sweep., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json: &sweep_file {schema: {$ref: "#/components/schemas/SweepFile"}}
          application/yaml: *sweep_file
      responses: &planned
        "200":
          description: For a dry run.
          content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}
        "201":
          description: The sweep.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sweep"}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/sweeps/{sweep}/extend:
    post:
      operationId: extend_sweep
      tags: [Sweeps]
      x-roles: *members
      summary: Add seeds, values or variants, and queue only the jobs that are new
      x-max-bytes: 1048576
      parameters:
        - {name: sweep, in: path, required: true, description: An id or else the latest of that name., schema: {type: string}}
        - *dry_run
        - *set
        - *file
        - *limit
      requestBody:
        required: true
        content:
          application/json: &extension {schema: {$ref: "#/components/schemas/Extension"}}
          application/yaml: *extension
      responses: *planned
  /api/v1/jobs/{job}/spec:
    get:
      operationId: get_job_spec
      tags: [Jobs]
      x-roles: [viewer, member, admin]
      summary: A sweep file that runs a train job again
      parameters: [{name: job, in: path, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: The file.
          content: {application/json: {schema: {type: object, required: [file], properties: {file: {type: string}}}}}
        default: *failure

components:
  schemas:
    SweepFile:
      type: object
      required: [dataset, model]
      properties:
        name: {type: string}
        description: {type: string}
        project: {type: string}
        dataset: {type: string}
        model: {type: string}
        preset: {type: string}
        settings: &settings {$ref: "#/components/schemas/ModelSettings"}
        parameters: &parameters {type: object, additionalProperties: {$ref: "#/components/schemas/Parameter"}}
        variants: &variants {type: object, additionalProperties: *settings}
        seeds: &seeds {anyOf: [{type: integer, minimum: 1}, {type: array, items: *count}]}
        method: {type: string, enum: [grid, random, bayes]}
        search_seed: *count
        metric:
          type: object
          properties:
            name: {type: string}
            goal: {type: string, enum: [maximize, minimize]}
            target: &target {type: number, description: A variant's search ends when one of its configs reaches it.}
        run_cap: &run_cap {type: integer, minimum: 1, description: The most configs of each variant.}
        time_budget: &time_budget {type: string, description: Such as 90m or 1h30m.}
        early_terminate:
          type: object
          required: [type]
          properties:
            type: {type: string, enum: [hyperband]}
            min_iter: {type: integer, minimum: 1}
            max_iter: {type: integer, minimum: 2}
            s: {type: integer, minimum: 1}
            eta: {type: number, exclusiveMinimum: 1, default: 3}
        resources:
          type: object
          properties:
            ranks: {type: integer, minimum: 1, maximum: 64}
            device: {type: string, enum: [auto, gpu, cpu]}
        priority: {type: integer}
        max_parallel: {type: integer, minimum: 1}
        keep_weights: {type: string, enum: [best, all]}
        reuse: {type: boolean, default: true, description: Take the results of identical jobs.}
        pins:
          type: object
          description: The sweep is refused unless it has this digest and these revisions.
          properties: {dataset: {type: string}, encoders: {type: object, additionalProperties: {type: string}}}
    Parameter:
      type: object
      description: As W&B spells it.
      properties:
        value: &value {type: [string, number, boolean]}
        values: {type: array, items: *value}
        probabilities: {type: array, items: {type: number}}
        distribution:
          type: string
          enum: [constant, categorical, categorical_w_probabilities, int_uniform, uniform, q_uniform,
                 log_uniform, q_log_uniform, log_uniform_values, q_log_uniform_values, inv_log_uniform,
                 inv_log_uniform_values, normal, q_normal, log_normal, q_log_normal, beta, q_beta]
        min: {type: number}
        max: {type: number}
        q: {type: number}
        mu: {type: number}
        sigma: {type: number}
        a: {type: number}
        b: {type: number}
        parameters: *parameters
    Extension:
      type: object
      description: Variants and listed values are added to the sweep's. The rest replaces what it has.
      properties:
        seeds: *seeds
        parameters: *parameters
        variants: *variants
        run_cap: *run_cap
        time_budget: *time_budget
        metric: {type: object, properties: {target: *target}}
    Preview:
      type: object
      additionalProperties: false
      required: [name, objective, warnings, count, upcoming, jobs]
      properties:
        name: {type: string}
        objective: {$ref: "#/components/schemas/Objective"}
        warnings: *names
        count: {type: integer, description: Of the train jobs that would be queued at once.}
        upcoming: {type: integer, description: Of those that a bayes search would add later.}
        jobs:
          type: array
          items:
            type: object
            required: [variant, variants, model, memory_mib, seed, settings]
            properties:
              variant: {type: string}
              variants: *names
              model: {type: string}
              memory_mib: {type: integer}
              seed: {type: integer}
              settings: {$ref: "#/components/schemas/Settings"}
    Provenance:
      type: object
      description: "`build`, `libraries` and `hardware` are there once an attempt has begun."
      additionalProperties: false
      required: [dataset, features, encoders, objective, device, precision, ranks]
      properties:
        dataset: {type: [object, "null"], required: [name, digest], properties: {name: {type: string}, digest: {type: string}}}
        features: &maybe_text {type: [string, "null"]}
        encoders: &texts {type: object, additionalProperties: {type: string}}
        objective: {$ref: "#/components/schemas/Objective"}
        build: {type: string}
        libraries: *texts
        hardware: {type: string}
        device: *maybe_text
        precision: *maybe_text
        ranks: {type: integer}
