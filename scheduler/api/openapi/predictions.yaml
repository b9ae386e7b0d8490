paths:
  /api/v1/jobs/{job}/predictions:
    get:
      operationId: get_predictions
      tags: &tags [Jobs]
      x-roles: &users [viewer, member, admin]
      summary: What a job's best epoch predicts
      parameters:
        - &job {$ref: "#/components/parameters/Job"}
        - &split {name: split, in: query, schema: {type: string, enum: [validation, test], default: test}}
      responses:
        "200":
          description: For every utterance of the split.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/PredictionRow"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/jobs/{job}/dialogues:
    get:
      operationId: get_dialogues
      tags: *tags
      x-roles: *users
      summary: Whole dialogues in which an utterance passes every filter, with one or two jobs' predictions
      parameters:
        - *job
        - *split
        - {name: against, in: query, description: A second job on the same data., schema: {type: integer}}
        - {name: disagree, in: query, description: "The two jobs differ; or with one job, it and the gold label.", schema: {type: boolean}}
        - {name: gold, in: query, description: A row of the confusion matrix., schema: {type: string}}
        - {name: predicted, in: query, description: A column of the first job's., schema: {type: string}}
        - {name: limit, in: query, description: Of dialogues., schema: {type: integer, minimum: 0, maximum: 100, default: 10}}
        - {name: offset, in: query, schema: &count {type: integer, minimum: 0}}
      responses:
        "200":
          description: In the dataset's order.
          content: {application/json: {schema: {$ref: "#/components/schemas/Dialogues"}}}
        default: *failure

components:
  schemas:
    PredictionRow:
      type: object
      additionalProperties: false
      required: [dialogue, turn, speaker, text, gold, predicted, probabilities]
      properties:
        dialogue: {type: string}
        turn: *count
        speaker: {type: string}
        text: {type: string}
        gold: &maybe_text {type: [string, "null"]}
        predicted: {type: string}
        probabilities: &probabilities {type: object, additionalProperties: {type: number}}
        windows: &windows
          type: array
          description: For topk, the heaviest first.
          items:
            type: object
            additionalProperties: false
            required: [window, weight]
            properties:
              window: *count
              weight: {type: number}
    Dialogues:
      type: object
      additionalProperties: false
      required: [labels, total, matches, dialogues]
      properties:
        labels: {type: array, items: {type: string}}
        total: {type: integer, description: Of the dialogues on all pages.}
        matches: {type: integer, description: Of their utterances that pass the filters.}
        dialogues:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, utterances]
            properties:
              id: {type: string}
              utterances: {type: array, items: {$ref: "#/components/schemas/LabelledUtterance"}}
    LabelledUtterance:
      type: object
      additionalProperties: false
      required: [turn, speaker, text, gold, matches, predictions]
      properties:
        turn: *count
        speaker: {type: string}
        text: {type: string}
        gold: *maybe_text
        matches: {type: boolean}
        predictions:
          type: array
          description: The job's, and then that of `against`.
          items:
            type: object
            additionalProperties: false
            required: [predicted, probabilities]
            properties:
              predicted: {type: string}
              probabilities: *probabilities
              windows: *windows
