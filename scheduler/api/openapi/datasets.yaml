paths:
  /api/v1/datasets:
    get:
      operationId: list_datasets
      tags: &tags [Datasets]
      x-roles: &users [viewer, member, admin]
      summary: List the datasets
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Dataset"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
    post:
      operationId: add_dataset
      tags: *tags
      x-roles: &members [member, admin]
      summary: Name an uploaded file that holds a dataset in its stored form
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, digest]
              properties:
                name: {type: string}
                digest: {$ref: "#/components/schemas/Digest"}
                project: &maybe_text {type: [string, "null"]}
      responses: &a_dataset
        "200":
          description: The dataset.
          content: {application/json: {schema: {$ref: "#/components/schemas/Dataset"}}}
        default: *failure
  /api/v1/datasets/{dataset}:
    put:
      operationId: upload_dataset
      tags: *tags
      x-roles: *members
      summary: Read a file or an archive as `emosweep dataset add` does, and add it under this name
      x-streams: true
      x-max-bytes: 34359738368
      parameters:
        - &dataset {$ref: "#/components/parameters/Dataset"}
        - {name: dry_run, in: query, description: Describe it and add nothing., schema: {type: boolean}}
        - {name: file, in: query, description: The file's name., schema: {type: string}}
        - {name: encoding, in: query, description: If it is not UTF-8., schema: {type: string}}
        - {name: column, in: query, description: "OURS=YOURS, as in text=body.", schema: &names {type: array, items: {type: string}}}
        - {name: order_by, in: query, description: The column to sort turns by., schema: {type: string}}
        - {name: neutral, in: query, description: The label of the neutral class., schema: {type: string}}
        - {name: project, in: query, description: A limited project whose members alone may see it., schema: {type: string}}
        - {name: within, in: query, description: The folder or file to take from an archive., schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses: *a_dataset
    get:
      operationId: get_dataset
      tags: *tags
      x-roles: *users
      summary: A dataset, with the sweeps on it and what removing it would free
      parameters: [*dataset]
      responses: *a_dataset
    delete:
      operationId: remove_dataset
      tags: *tags
      x-roles: *members
      summary: Remove a dataset and the features made from it, unless a sweep on it has not ended
      parameters: [*dataset]
      responses: *a_dataset

components:
  schemas:
    Dataset:
      type: object
      description: "`sweeps`, `own_files` and `own_bytes` come only with fetching or removing one."
      additionalProperties: false
      required: [name, digest, owner, project, added_at, benchmark, labels, neutral, majority,
                 missing_from_train, usual_metric, warnings, vectors, shares, splits]
      properties:
        name: {type: string}
        digest: {$ref: "#/components/schemas/Digest"}
        owner: {type: string}
        project: *maybe_text
        added_at: {type: string, format: date-time}
        benchmark: *maybe_text
        labels: *names
        neutral: *maybe_text
        majority: {type: string, description: The commonest label in training.}
        missing_from_train: *names
        usual_metric: {type: string}
        warnings: *names
        vectors: {anyOf: [{$ref: "#/components/schemas/Vectors"}, {type: "null"}]}
        shares:
          type: object
          description: Each label's share of all utterances, and of those in the dialogues that have it.
          additionalProperties:
            type: object
            additionalProperties: false
            required: [overall, where_present]
            properties:
              overall: {type: number}
              where_present: {type: number}
        splits:
          type: object
          additionalProperties: false
          required: [train, validation, test]
          properties:
            train: {$ref: "#/components/schemas/SplitDescription"}
            validation: {$ref: "#/components/schemas/SplitDescription"}
            test: {$ref: "#/components/schemas/SplitDescription"}
        sweeps:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, name, state]
            properties:
              id: {type: integer}
              name: {type: string}
              state: {$ref: "#/components/schemas/SweepState"}
        own_files: &count {type: integer, minimum: 0}
        own_bytes: *count
    Vectors:
      type: object
      additionalProperties: false
      required: [digest, width]
      properties:
        digest: {$ref: "#/components/schemas/Digest"}
        width: *count
    SplitDescription:
      type: object
      additionalProperties: false
      required: [dialogues, utterances, unlabelled, speakers, dialogue_length, dialogue_speakers, classes,
                 inertia, contagion, shift, majority_baseline]
      properties:
        dialogues: *count
        utterances: *count
        unlabelled: *count
        speakers: *count
        dialogue_length: {$ref: "#/components/schemas/Spread"}
        dialogue_speakers: {$ref: "#/components/schemas/Spread"}
        classes: {type: object, additionalProperties: *count}
        inertia: *count
        contagion: *count
        shift: *count
        majority_baseline: {$ref: "#/components/schemas/Metrics"}
        also_in_train:
          type: object
          description: Its dialogues that the training split has too.
          additionalProperties: false
          required: [exactly, loosely]
          properties:
            exactly: *count
            loosely: *count
        paper:
          type: object
          description: The benchmark's size in the EmotionIC paper.
          additionalProperties: false
          required: [dialogues, utterances]
          properties:
            dialogues: *count
            utterances: *count
    Spread:
      type: object
      additionalProperties: false
      required: [min, median, mean, max]
      properties:
        min: {type: number}
        median: {type: number}
        mean: {type: number}
        max: {type: number}
