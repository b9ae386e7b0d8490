paths:
  /api/v1/files/{digest}:
    put:
      operationId: put_file
      tags: &tags [Files and encoders]
      x-roles: [member, admin, worker]
      summary: Store a file under its SHA-256
      x-streams: true
      x-max-bytes: 68719476736
      parameters: [&digest {name: digest, in: path, required: true, schema: {$ref: "#/components/schemas/Digest"}}]
      requestBody: {required: true, content: &bytes {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200":
          description: The file is on disk.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [digest]
                properties:
                  digest: {$ref: "#/components/schemas/Digest"}
        default: &failure {$ref: "#/components/responses/Failure"}
    get:
      operationId: get_file
      tags: *tags
      x-roles: [viewer, member, admin, worker]
      summary: Fetch a file, such as one of a job's outputs
      parameters: [*digest]
      responses:
        "200": {description: Its bytes., content: *bytes}
        default: *failure
  /api/v1/encoders:
    get:
      operationId: list_encoders
      tags: *tags
      x-roles: [viewer, member, admin]
      summary: List the encoders that were uploaded or fetched
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Encoder"}}}}
        default: *failure
    post:
      operationId: add_encoder
      tags: *tags
      x-roles: [member, admin]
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
                files: {$ref: "#/components/schemas/EncoderFiles"}
      responses:
        "200":
          description: The encoder. Adding the same one again changes nothing.
          content: {application/json: {schema: {$ref: "#/components/schemas/Encoder"}}}
        default: *failure

components:
  schemas:
    EncoderFiles:
      type: object
      additionalProperties: false
      required: [config.json, tokenizer.json, model.safetensors]
      properties:
        config.json: {$ref: "#/components/schemas/Digest"}
        tokenizer.json: {$ref: "#/components/schemas/Digest"}
        model.safetensors: {$ref: "#/components/schemas/Digest"}
    Encoder:
      type: object
      additionalProperties: false
      required: [name, revision, files, uploaded, added_at]
      properties:
        name: {type: string}
        revision: {type: string}
        files: {$ref: "#/components/schemas/EncoderFiles"}
        uploaded: {type: boolean, description: Otherwise it is from Hugging Face.}
        added_at: {type: string, format: date-time}
