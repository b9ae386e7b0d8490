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
      x-roles: []
      summary: Whether the scheduler is ready and can reach PostgreSQL
      security: []
      responses:
        "200": {description: It is ready.}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/openapi.json:
    get:
      operationId: get_openapi
      x-roles: []
      summary: This document
      security: []
      responses:
        "200": {description: The document.}

  /api/v1/me:
    get:
      operationId: get_caller
      x-roles: &users [viewer, member, admin]
      summary: Whose token this is
      responses:
        "200": {description: "The user's `name` and `role`."}
        default: *failure
  /api/v1/users:
    get:
      operationId: list_users
      x-roles: *users
      summary: List the users
      responses:
        "200": {description: "A list of {id, name, role}."}
        default: *failure
    post:
      operationId: add_user
      x-roles: &admins [admin]
      summary: Add a user, or change one's role, and issue a token
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, role]
              properties: {name: {type: string}, role: {type: string, enum: [viewer, member, admin]}}
      responses:
        "201": &a_token {description: "The `token`, which is never shown again, and a sign-in `link`."}
        default: *failure
  /api/v1/users/{user}:
    delete:
      operationId: remove_user
      x-roles: *admins
      summary: Remove a user and revoke all of its tokens. Its sweeps stay
      parameters: [{name: user, in: path, required: true, schema: {type: string}}]
      responses: {"200": &done {description: It is done.}, default: *failure}
  /api/v1/tokens:
    get:
      operationId: list_tokens
      x-roles: *users
      summary: List one's own tokens, or for an admin all
      responses:
        "200": {description: "A list of {id, name, user, worker, from_file, created_at}."}
        default: *failure
    post:
      operationId: add_token
      x-roles: *users
      summary: Issue a token for oneself, or as an admin for workers
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}, worker: {type: boolean}}}
      responses: {"201": *a_token, default: *failure}
  /api/v1/tokens/{token}:
    delete:
      operationId: revoke_token
      x-roles: *users
      summary: Revoke a token, by its id
      parameters: [{name: token, in: path, required: true, schema: {type: integer}}]
      responses: {"200": *done, default: *failure}
  /api/v1/projects:
    get:
      operationId: list_projects
      x-roles: *users
      summary: List the limited projects that one sees
      responses:
        "200": {description: "A list of {name, members}."}
        default: *failure
  /api/v1/projects/{project}/members:
    post:
      operationId: limit_project
      x-roles: *admins
      summary: Limit a project's sweeps and datasets to these users and the admins
      x-max-bytes: 1048576
      parameters: [&project {name: project, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [members], properties: {members: {type: array, items: {type: string}}}}
      responses: {"200": *done, default: *failure}
    delete:
      operationId: open_project
      x-roles: *admins
      summary: Open a project to all users
      parameters: [*project]
      responses: {"200": *done, default: *failure}

  /api/v1/files/{digest}:
    put:
      operationId: put_file
      x-roles: [member, admin, worker]
      summary: Store a file under its SHA-256
      x-streams: true
      x-max-bytes: 68719476736
      parameters: [&digest {name: digest, in: path, required: true, schema: {$ref: "#/components/schemas/Digest"}}]
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "200": {description: The file is on disk.}
        default: *failure
    get:
      operationId: get_file
      x-roles: [viewer, member, admin, worker]
      summary: Fetch a file, such as one of a job's outputs
      parameters: [*digest]
      responses:
        "200": {description: Its bytes., content: {application/octet-stream: {}}}
        default: *failure

  /api/v1/datasets:
    get:
      operationId: list_datasets
      x-roles: *users
      summary: List the datasets
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Dataset"}}}}
        default: *failure
    post:
      operationId: add_dataset
      x-roles: &members [member, admin]
      summary: Name an uploaded file that holds a dataset in its stored form
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, digest]
              properties: {name: {type: string}, digest: {$ref: "#/components/schemas/Digest"}, project: {type: [string, "null"]}}
      responses:
        "200":
          description: The dataset. Adding the same one again changes nothing.
          content: {application/json: {schema: {$ref: "#/components/schemas/Dataset"}}}
        default: *failure

  /api/v1/datasets/{dataset}:
    put:
      operationId: upload_dataset
      x-roles: *members
      summary: Read a file or an archive as `emosweep dataset add` does, and add it under this name
      x-streams: true
      x-max-bytes: 34359738368
      parameters:
        - &dataset {name: dataset, in: path, required: true, schema: {type: string}}
        - {name: dry_run, in: query, description: Describe it and add nothing., schema: {type: boolean}}
        - {name: file, in: query, description: The file's name., schema: {type: string}}
        - {name: encoding, in: query, description: If it is not UTF-8., schema: {type: string}}
        - {name: column, in: query, description: "OURS=YOURS, as in text=body.", schema: {type: array, items: {type: string}}}
        - {name: order_by, in: query, description: The column to sort turns by., schema: {type: string}}
        - {name: neutral, in: query, description: The label of the neutral class., schema: {type: string}}
        - {name: project, in: query, description: A limited project whose members alone may see it., schema: {type: string}}
        - {name: within, in: query, description: The folder or file to take from an archive., schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "200": &a_dataset
          description: The dataset.
          content: {application/json: {schema: {$ref: "#/components/schemas/Dataset"}}}
        default: *failure
    get:
      operationId: get_dataset
      x-roles: *users
      summary: A dataset, with the `sweeps` on it, and the `own_files` and `own_bytes` that removing it would free
      parameters: [*dataset]
      responses: {"200": *a_dataset, default: *failure}
    delete:
      operationId: remove_dataset
      x-roles: *members
      summary: Remove a dataset and the features made from it, unless a sweep on it has not ended
      parameters: [*dataset]
      responses: {"200": *a_dataset, default: *failure}

  /api/v1/encoders:
    get:
      operationId: list_encoders
      x-roles: *users
      summary: List the encoders that were uploaded or fetched
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Encoder"}}}}
        default: *failure
    post:
      operationId: add_encoder
      x-roles: *members
      summary: Name the uploaded files of a RoBERTa
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, files]
              properties:
                name: {type: string}
                files: &encoder_files
                  type: object
                  required: [config.json, tokenizer.json, model.safetensors]
                  additionalProperties: {$ref: "#/components/schemas/Digest"}
      responses:
        "200":
          description: The encoder. Adding the same one again changes nothing.
          content: {application/json: {schema: {$ref: "#/components/schemas/Encoder"}}}
        default: *failure

  /api/v1/sweeps:
    get:
      operationId: list_sweeps
      x-roles: *users
      summary: List the sweeps
      responses:
        "200":
          description: The latest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Sweep"}}}}
        default: *failure
  /api/v1/sweeps/{sweep}:
    get:
      operationId: get_sweep
      x-roles: *users
      summary: A sweep, with its progress and its file
      parameters:
        - &sweep {name: sweep, in: path, required: true, description: An id or else the latest of that name., schema: {type: string}}
      responses:
        "200": &a_sweep
          description: The sweep.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sweep"}}}
        default: *failure
  /api/v1/sweeps/{sweep}/cancel:
    post:
      operationId: cancel_sweep
      x-roles: *members
      summary: Cancel the jobs that have not ended
      parameters: [*sweep]
      responses: {"200": *a_sweep, default: *failure}
  /api/v1/sweeps/{sweep}/pause:
    post:
      operationId: pause_sweep
      x-roles: *members
      summary: Start no more of its jobs, and have the running ones take checkpoints and stop
      parameters: [*sweep]
      responses: {"200": *a_sweep, default: *failure}
  /api/v1/sweeps/{sweep}/resume:
    post:
      operationId: resume_sweep
      x-roles: *members
      summary: Undo a pause
      parameters: [*sweep]
      responses: {"200": *a_sweep, default: *failure}
  /api/v1/sweeps/{sweep}/retry:
    post:
      operationId: retry_sweep
      x-roles: *members
      summary: Queue its failed jobs again, and count them as `retried`
      parameters: [*sweep]
      responses: {"200": *a_sweep, default: *failure}
  /api/v1/sweeps/{sweep}/model:
    get:
      operationId: get_sweep_model
      x-roles: *users
      summary: The model of the best job of the variant that is best on validation
      parameters: [*sweep]
      responses:
        "200": &a_model
          description: "`card` is the model folder's model.json, `files` has the digests of the rest, and there may be `warnings`."
        default: *failure

  /api/v1/jobs:
    get:
      operationId: list_jobs
      x-roles: *users
      summary: List jobs
      parameters:
        - {name: sweep, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}}
        - {name: limit, in: query, schema: &count {type: integer, minimum: 0}}
      responses:
        "200":
          description: By id.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Job"}}}}
        default: *failure
  /api/v1/jobs/{job}:
    get:
      operationId: get_job
      x-roles: *users
      summary: A job, with its `details`, its `inputs` and `outputs`, and the `history` of its attempts
      parameters: [&job {name: job, in: path, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: The job.
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        default: *failure
  /api/v1/jobs/{job}/log:
    get:
      operationId: get_log
      x-roles: *users
      summary: Up to 10,000 lines of a job's log
      parameters:
        - *job
        - {name: attempt, in: query, description: Of the last line already read., schema: *count}
        - {name: after, in: query, description: The number of that line., schema: *count}
        - {name: tail, in: query, description: That many lines from the end instead., schema: *count}
      responses:
        "200": {description: "The job's `state`, and `lines` as {attempt, number, line}."}
        default: *failure
  /api/v1/jobs/{job}/curves:
    get:
      operationId: get_curves
      x-roles: *users
      summary: A job's metrics by epoch
      parameters: [*job]
      responses:
        "200": {description: "For each metric, a list of [epoch, value]."}
        default: *failure
  /api/v1/jobs/{job}/predictions:
    get:
      operationId: get_predictions
      x-roles: *users
      summary: What a job's best epoch predicts
      parameters:
        - *job
        - {name: split, in: query, schema: {type: string, enum: [validation, test], default: test}}
      responses:
        "200": {description: "A list of {dialogue, turn, speaker, gold, predicted, probabilities}, with `windows` for topk."}
        default: *failure
  /api/v1/jobs/{job}/model:
    get:
      operationId: get_job_model
      x-roles: *users
      summary: A train job's model
      parameters: [*job]
      responses: {"200": *a_model, default: *failure}
  /api/v1/jobs/{job}/assignment:
    get:
      operationId: get_assignment
      x-roles: &workers [worker, admin]
      summary: For workers. What a job computes, and from which files
      parameters: [*job, {name: attempt, in: query, schema: *count}]
      responses:
        "200": {description: "Its `task`, `inputs`, `ranks` and `meeting`."}
        default: *failure

  /api/v1/workers/{worker}/drain:
    post:
      operationId: drain_worker
      x-roles: *admins
      summary: Give a worker no more jobs, and move its running ones by checkpoint
      parameters:
        - {name: worker, in: path, required: true, description: An id or a name., schema: {type: string}}
        - {name: undo, in: query, schema: {type: boolean}}
      responses:
        "200": {description: The worker.}
        default: *failure
  /api/v1/workers:
    get:
      operationId: list_workers
      x-roles: *users
      summary: List the workers
      responses:
        "200": {description: "A list of {id, name, state, device, slots, busy_slots, memory_mib}."}
        default: *failure
    post:
      operationId: join_worker
      x-roles: *workers
      summary: For workers. Trade a token and a public key for the ZeroMQ socket's port and key
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [protocol, name, public_key, incarnation, capacity]}
      responses:
        "200": {description: "`worker`, `public_key`, `port` and `heartbeat_seconds`."}
        default: *failure

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Failure:
      description: A status from 400 refuses the request, and nothing has changed. After 503, try again.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
  schemas:
    Digest: {type: string, pattern: "^[0-9a-f]{64}$"}
    JobState: {type: string, enum: [queued, running, succeeded, pruned, diverged, failed, cancelled]}
    Settings: {description: A model's settings by their dotted names.}
    Objective:
      type: object
      properties: {metric: {type: string}, goal: {type: string, enum: [maximize, minimize]}}
    Dataset:
      type: object
      required: [name, digest, labels, splits]
      properties:
        name: {type: string}
        digest: {$ref: "#/components/schemas/Digest"}
        labels: &names {type: array, items: {type: string}}
        neutral: &maybe_text {type: [string, "null"]}
        usual_metric: {type: string}
        benchmark: *maybe_text
        vectors: {type: [object, "null"], properties: {digest: {$ref: "#/components/schemas/Digest"}, width: *count}}
        warnings: *names
        splits:
          type: object
          additionalProperties:
            type: object
            properties: {dialogues: *count, utterances: *count, inertia: *count, contagion: *count, shift: *count}
    Encoder:
      type: object
      required: [name, revision, files, uploaded]
      properties:
        name: {type: string}
        revision: {type: string}
        files: *encoder_files
        uploaded: {type: boolean, description: Otherwise it is from Hugging Face.}
    Sweep:
      type: object
      required: [id, name, project, dataset, state, counts]
      properties:
        id: {type: integer}
        name: {type: string}
        project: {type: string}
        dataset: {type: string}
        state: {type: string, enum: [queued, running, paused, succeeded, failed, cancelled]}
        paused: {type: [string, "null"], description: Why.}
        owner: {type: string}
        method: {type: string, enum: [grid, random, bayes]}
        upcoming: {type: integer, description: Train jobs that its search has yet to add.}
        ending: {type: [string, "null"], description: Why its search ended early.}
        file: {type: string, description: "Its file as YAML, with every change made since. Not in lists."}
        objective: {$ref: "#/components/schemas/Objective"}
        variants: *names
        warnings: *names
        encoders: {type: object, description: The pinned revision of each.}
        counts: {type: object, description: For each kind the number of `jobs` and of those in each state.}
        phase: {type: string, enum: [encode, train]}
        progress: {type: number, description: Of the phase.}
        seconds_left: {type: [number, "null"], description: Of the phase.}
        device: *maybe_text
        precision: *maybe_text
        ranks: {type: integer}
        priority: {type: integer}
        submitted_at: {type: string, format: date-time}
    Job:
      type: object
      required: [id, kind, state, variant, seed, settings, attempts, metrics, reason]
      properties:
        id: {type: integer}
        sweep: {type: integer}
        kind: {type: string, enum: [train, encode]}
        state: {$ref: "#/components/schemas/JobState"}
        reason: {type: [string, "null"], description: Why it waits or ended.}
        model: *maybe_text
        variant: *maybe_text
        variants: *names
        seed: {type: [integer, "null"]}
        settings: {$ref: "#/components/schemas/Settings"}
        config: {type: string, description: The same for the seeds of one config.}
        reused_from: {type: [integer, "null"], description: The identical job whose result it has.}
        provenance: {$ref: "#/components/schemas/Provenance"}
        attempts: *count
        memory_mib: {type: integer, description: What a rank is estimated to need.}
        metrics:
          type: object
          description: Of its best epoch if it succeeded, or else of its latest.
          additionalProperties: {type: number}
        warnings: *names
        progress: {type: number}
        seconds: &maybe_number {type: [number, "null"]}
        worker: *maybe_text
