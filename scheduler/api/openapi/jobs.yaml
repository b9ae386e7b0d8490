paths:
  /api/v1/jobs:
    get:
      operationId: list_jobs
      tags: &tags [Jobs]
      x-roles: &users [viewer, member, admin]
      summary: List jobs
      parameters:
        - {name: sweep, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}}
        - {name: config, in: query, schema: {type: string}}
        - {name: tag, in: query, schema: {type: string}}
        - {name: starred, in: query, description: Only the starred ones., schema: {type: boolean}}
        - {name: limit, in: query, description: All without it., schema: &count {type: integer, minimum: 0}}
        - {name: offset, in: query, schema: *count}
      responses:
        "200":
          description: By id.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Job"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/jobs/{job}:
    get:
      operationId: get_job
      tags: *tags
      x-roles: *users
      summary: A job, with its details, its files, its provenance and its attempts
      parameters: [&job {$ref: "#/components/parameters/Job"}]
      responses: &a_job
        "200":
          description: The job.
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        default: *failure
    patch:
      operationId: annotate_job
      tags: *tags
      x-roles: [member, admin]
      summary: Tag, note or star a job. A starred one keeps the weights that it has or gets
      x-max-bytes: 131072
      parameters: [*job]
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
      responses: *a_job
  /api/v1/jobs/{job}/log:
    get:
      operationId: get_log
      tags: *tags
      x-roles: *users
      summary: Up to 10,000 lines of a job's log
      parameters:
        - *job
        - {name: attempt, in: query, description: Of the last line already read., schema: *count}
        - {name: after, in: query, description: The number of that line., schema: *count}
        - {name: tail, in: query, description: That many lines from the end instead., schema: *count}
      responses:
        "200":
          description: The lines.
          content: {application/json: {schema: {$ref: "#/components/schemas/Log"}}}
        default: *failure

components:
  schemas:
    Job:
      type: object
      description: What is not required is left out of lists.
      additionalProperties: false
      required: [id, sweep, sweep_name, project, dataset, kind, state, reason, model, variant, variants, seed,
                 settings, config, reused_from, attempts, memory_mib, metrics, warnings, progress, seconds,
                 worker, logged, name, heard_at, tags, note, starred]
      properties:
        id: {type: integer}
        sweep: {type: integer}
        sweep_name: {type: string}
        project: {type: string}
        dataset: &maybe_text {type: [string, "null"]}
        kind: {type: string, enum: [train, encode]}
        state: {$ref: "#/components/schemas/JobState"}
        reason: {type: [string, "null"], description: Why it waits or ended.}
        model: *maybe_text
        variant: *maybe_text
        variants: &names {type: array, items: {type: string}}
        seed: {type: [integer, "null"]}
        settings: {$ref: "#/components/schemas/Settings"}
        config: {type: string, description: The same for the seeds of one config.}
        reused_from: {type: [integer, "null"], description: The identical job whose result it has.}
        attempts: *count
        memory_mib: {type: integer, description: What a rank is estimated to need.}
        metrics:
          type: object
          description: Of its best epoch if it succeeded, or else of its latest.
          additionalProperties: {type: number}
        warnings: *names
        progress: {type: number}
        seconds: {type: [number, "null"]}
        worker: *maybe_text
        logged: {type: boolean, description: It is a run of an MLflow client.}
        name: {type: [string, "null"], description: A logged run's.}
        heard_at: {type: [string, "null"], format: date-time, description: When a logged run last sent anything.}
        tags: {$ref: "#/components/schemas/Tags"}
        note: {$ref: "#/components/schemas/Note"}
        starred: {type: boolean}
        details: {$ref: "#/components/schemas/JobDetails"}
        provenance: {$ref: "#/components/schemas/Provenance"}
        inputs: {$ref: "#/components/schemas/Files"}
        outputs: {$ref: "#/components/schemas/Files"}
        history: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
    Attempt:
      type: object
      additionalProperties: false
      required: [attempt, worker, started_at, ended_at, reason, checkpoint]
      properties:
        attempt: {type: integer}
        worker: *maybe_text
        started_at: {type: string, format: date-time}
        ended_at: {type: [string, "null"], format: date-time}
        reason: *maybe_text
        checkpoint: *maybe_text
    JobDetails:
      type: object
      description: Empty until it has succeeded. Only an encode job has `utterances` and `width`.
      additionalProperties: false
      properties:
        best_epoch: *count
        epochs: *count
        train_seconds: {type: number}
        train_utterances: *count
        device: {type: string}
        precision: {type: string}
        ranks: *count
        peak_rss_mb: {type: number}
        utterances: *count
        width: *count
        validation: {$ref: "#/components/schemas/SplitAnalysis"}
        test: {$ref: "#/components/schemas/SplitAnalysis"}
    SplitAnalysis:
      type: object
      additionalProperties: false
      required: [labels, confusion, classes, subsets]
      properties:
        labels: *names
        confusion: {type: array, description: A row for each gold label., items: {type: array, items: *count}}
        classes: &classes {type: object, additionalProperties: {$ref: "#/components/schemas/ClassScore"}}
        subsets:
          type: object
          additionalProperties: false
          required: [inertia, contagion, shift]
          properties:
            inertia: {$ref: "#/components/schemas/SubsetAnalysis"}
            contagion: {$ref: "#/components/schemas/SubsetAnalysis"}
            shift: {$ref: "#/components/schemas/SubsetAnalysis"}
        windows:
          type: array
          description: For topk.
          items:
            type: object
            additionalProperties: false
            required: [window, chosen, first, mean_weight]
            properties:
              window: *count
              chosen: *count
              first: *count
              mean_weight: {type: number}
    SubsetAnalysis:
      type: object
      additionalProperties: false
      required: [utterances, metrics, classes]
      properties:
        utterances: *count
        metrics: {$ref: "#/components/schemas/Metrics"}
        classes: *classes
    ClassScore:
      type: object
      additionalProperties: false
      required: [precision, recall, f1, support]
      properties:
        precision: {type: number}
        recall: {type: number}
        f1: {type: number}
        support: *count
    Log:
      type: object
      additionalProperties: false
      required: [state, lines]
      properties:
        state: {$ref: "#/components/schemas/JobState"}
        lines:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [attempt, number, line]
            properties:
              attempt: *count
              number: *count
              line: {type: string}
