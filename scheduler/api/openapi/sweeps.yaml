paths:
  /api/v1/sweeps:
    get:
      operationId: list_sweeps
      tags: &tags [Sweeps]
      x-roles: &users [viewer, member, admin]
      summary: List the sweeps
      parameters:
        - {name: project, in: query, schema: {type: string}}
        - {name: dataset, in: query, schema: {type: string}}
        - {name: owner, in: query, schema: {type: string}}
        - {name: tag, in: query, schema: {type: string}}
        - {name: q, in: query, description: "Part of its name, description, note or tags.", schema: {type: string}}
        - {name: starred, in: query, description: Only the starred ones., schema: {type: boolean}}
        - {name: active, in: query, description: "Only those that have not ended, or for false that have.", schema: {type: boolean}}
        - {name: archived, in: query, description: The archived ones in place of the rest., schema: {type: boolean}}
        - {name: limit, in: query, description: All without it., schema: &count {type: integer, minimum: 0}}
        - {name: offset, in: query, schema: *count}
      responses:
        "200":
          description: The latest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Sweep"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/sweeps/{sweep}:
    get:
      operationId: get_sweep
      tags: *tags
      x-roles: *users
      summary: A sweep, with its progress and its file
      parameters: &sweep [{$ref: "#/components/parameters/Sweep"}]
      responses: &a_sweep
        "200":
          description: The sweep.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sweep"}}}
        default: *failure
    patch:
      operationId: annotate_sweep
      tags: *tags
      x-roles: &members [member, admin]
      summary: Tag, note or star a sweep; or as its owner or an admin archive one that has ended
      x-max-bytes: 131072
      parameters: *sweep
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: What is left out stays as it is.
              additionalProperties: false
              properties:
                tags: {$ref: "#/components/schemas/Tags"}
                note: {$ref: "#/components/schemas/Note"}
                starred: {type: boolean}
                archived: {type: boolean}
      responses: *a_sweep
    delete:
      operationId: delete_sweep
      tags: *tags
      x-roles: *members
      summary: Delete a sweep that has ended and has no starred job, with the files that only it needs
      parameters: *sweep
      responses: *a_sweep
  /api/v1/sweeps/{sweep}/cancel:
    post:
      operationId: cancel_sweep
      tags: *tags
      x-roles: *members
      summary: Cancel the jobs that have not ended
      parameters: *sweep
      responses: *a_sweep
  /api/v1/sweeps/{sweep}/pause:
    post:
      operationId: pause_sweep
      tags: *tags
      x-roles: *members
      summary: Start no more of its jobs, and have the running ones take checkpoints and stop
      parameters: *sweep
      responses: *a_sweep
  /api/v1/sweeps/{sweep}/resume:
    post:
      operationId: resume_sweep
      tags: *tags
      x-roles: *members
      summary: Undo a pause
      parameters: *sweep
      responses: *a_sweep
  /api/v1/sweeps/{sweep}/retry:
    post:
      operationId: retry_sweep
      tags: *tags
      x-roles: *members
      summary: Queue its failed jobs again
      parameters: *sweep
      responses: *a_sweep

components:
  schemas:
    Tags: {type: array, maxItems: 32, items: {type: string, minLength: 1, maxLength: 64}}
    Note: {type: string, maxLength: 10000}
    Sweep:
      type: object
      additionalProperties: false
      required: [id, name, description, project, dataset, model, owner, method, state, paused, ending,
                 upcoming, objective, best, variants, warnings, encoders, counts, phase, progress,
                 seconds_left, device, precision, ranks, priority, max_parallel, submitted_at, ended_at, tags,
                 note, starred, archived]
      properties:
        id: {type: integer}
        name: {type: string}
        description: &maybe_text {type: [string, "null"]}
        project: {type: string}
        dataset: {type: [string, "null"], description: Null for logged runs that name none.}
        model: *maybe_text
        owner: {type: string}
        method: {type: string, enum: [grid, random, bayes, logged], description: "`logged` gathers runs of MLflow's clients."}
        state: {$ref: "#/components/schemas/SweepState"}
        paused: {type: [string, "null"], description: Why.}
        ending: {type: [string, "null"], description: Why its search ended early.}
        upcoming: {type: integer, description: Train jobs that its search has yet to add.}
        objective: {$ref: "#/components/schemas/Objective"}
        best: {anyOf: [{$ref: "#/components/schemas/BestConfig"}, {type: "null"}]}
        variants: &names {type: array, items: {type: string}}
        warnings: *names
        encoders: {type: object, description: The pinned revision of each., additionalProperties: {type: string}}
        counts:
          type: object
          additionalProperties: false
          required: [train]
          properties:
            train: {$ref: "#/components/schemas/Counts"}
            encode: {$ref: "#/components/schemas/Counts"}
        phase: {type: string, enum: [encode, train]}
        progress: {type: number, description: Of the phase.}
        seconds_left: {type: [number, "null"], description: Of the phase.}
        device: *maybe_text
        precision: *maybe_text
        ranks: {type: integer}
        priority: {type: integer}
        max_parallel: {type: [integer, "null"]}
        submitted_at: {type: string, format: date-time}
        ended_at: {type: [string, "null"], format: date-time}
        tags: {$ref: "#/components/schemas/Tags"}
        note: {$ref: "#/components/schemas/Note"}
        starred: {type: boolean}
        archived: {type: boolean, description: It lapses when any of its jobs is added or run again.}
        file: {type: string, description: "Its file as YAML, with every change made since. Not in lists."}
        definition: {type: object, description: The same as JSON., additionalProperties: true}
        retried: {type: integer, description: How many jobs a retry has queued.}
        added: {type: integer, description: How many train jobs an extension has queued.}
    BestConfig:
      type: object
      description: Of the unpruned configs with the most finished seeds, the best on the objective.
      additionalProperties: false
      required: [config, variant, mean, n]
      properties:
        config: {type: string}
        variant: *maybe_text
        mean: {type: number}
        n: *count
    Counts:
      type: object
      additionalProperties: false
      required: [jobs, queued, running, succeeded, pruned, diverged, failed, cancelled]
      properties:
        jobs: *count
        queued: *count
        running: *count
        succeeded: *count
        pruned: *count
        diverged: *count
        failed: *count
        cancelled: *count
