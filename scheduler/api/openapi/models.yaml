paths:
  /api/v1/models:
    get:
      operationId: list_models
      tags: &tags [Models]
      x-roles: &users [viewer, member, admin]
      summary: The models that a sweep can train, with their settings, presets and papers' ablations
      responses:
        "200":
          description: The models.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ModelSpec"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/sweeps/{sweep}/model:
    get:
      operationId: get_sweep_model
      tags: *tags
      x-roles: *users
      summary: The model of the best job of the variant that is best on validation
      parameters: [{$ref: "#/components/parameters/Sweep"}]
      responses: &a_model
        "200":
          description: What its folder holds.
          content: {application/json: {schema: {$ref: "#/components/schemas/TrainedModel"}}}
        default: *failure
  /api/v1/jobs/{job}/model:
    get:
      operationId: get_job_model
      tags: *tags
      x-roles: *users
      summary: A train job's model
      parameters: &job [{$ref: "#/components/parameters/Job"}]
      responses: *a_model
  /api/v1/jobs/{job}/model.zip:
    get:
      operationId: get_model_archive
      tags: *tags
      x-roles: *users
      summary: A train job's model as one download
      parameters: *job
      responses:
        "200":
          description: It unpacks to the folder model-JOB, which `emosweep predict` takes.
          content: {application/zip: {schema: {type: string, format: binary}}}
        default: *failure

components:
  schemas:
    ModelSpec:
      type: object
      additionalProperties: false
      required: [name, settings, presets, ablations]
      properties:
        name: {type: string}
        settings: {type: array, description: Each comes after those that it depends on., items: {$ref: "#/components/schemas/SettingSpec"}}
        presets: {type: object, additionalProperties: {$ref: "#/components/schemas/Settings"}}
        ablations:
          type: array
          description: The paper's variants of this model, less its baseline.
          items:
            type: object
            additionalProperties: false
            required: [name, settings]
            properties:
              name: {type: string}
              settings: {$ref: "#/components/schemas/Settings"}
    SettingSpec:
      type: object
      additionalProperties: false
      required: [name, type, default, help, unless]
      properties:
        name: {type: string}
        type: {type: string, enum: [flag, integer, real, choice, encoder]}
        default: {$ref: "#/components/schemas/Value"}
        help: {type: string}
        min: {type: number}
        max: {type: number}
        word: {type: string, description: What an integer may be in place of a number.}
        choices: &names {type: array, items: {type: string}}
        applies: {$ref: "#/components/schemas/Condition"}
        unless: {type: array, description: It does not apply if any holds., items: {$ref: "#/components/schemas/Condition"}}
    Condition:
      type: object
      description: That another setting applies, and has one of these values.
      additionalProperties: false
      required: [setting, values]
      properties:
        setting: {type: string}
        values: *names
    TrainedModel:
      type: object
      additionalProperties: false
      required: [card, files, warnings]
      properties:
        card:
          type: object
          description: The folder's model.json.
          additionalProperties: false
          required: [format, model, settings, labels, vector_width, precision, provenance]
          properties:
            format: {type: integer}
            model: {type: string}
            settings: {$ref: "#/components/schemas/Settings"}
            labels: *names
            vector_width: {type: integer}
            precision: {type: string}
            provenance: {type: object, additionalProperties: true}
        files: {$ref: "#/components/schemas/Files"}
        warnings: *names
