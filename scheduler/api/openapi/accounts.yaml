paths:
  /api/v1/me:
    get:
      operationId: get_caller
      tags: &tags [Accounts]
      x-roles: &users [viewer, member, admin]
      summary: Whose token or session this is
      responses:
        "200":
          description: The user.
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/session:
    post:
      operationId: sign_in
      tags: *tags
      x-roles: []
      security: []
      summary: Trade a token for a browser's cookie, which lasts 30 days
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [token]
              properties: {token: {type: string, description: "A user's token, or what follows #token= in a sign-in link."}}
      responses:
        "200":
          description: The user.
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
        default: *failure
    delete:
      operationId: sign_out
      tags: *tags
      x-roles: []
      security: []
      summary: End this browser's session, if it has one
      responses:
        "200":
          description: It has none now.
          content: {application/json: {schema: {type: object, additionalProperties: false}}}
        default: *failure
  /api/v1/users:
    get:
      operationId: list_users
      tags: *tags
      x-roles: *users
      summary: List the users
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/User"}}}}
        default: *failure
    post:
      operationId: add_user
      tags: *tags
      x-roles: &admins [admin]
      summary: Add a user, or change one's role, and issue a token
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name, role], properties: {name: {type: string}, role: {$ref: "#/components/schemas/Role"}}}
      responses:
        "201":
          description: The user, with a token that is never shown again.
          content: {application/json: {schema: {$ref: "#/components/schemas/AddedUser"}}}
        default: *failure
  /api/v1/users/{user}:
    delete:
      operationId: remove_user
      tags: *tags
      x-roles: *admins
      summary: Remove a user, with all of its tokens and sessions. Its sweeps stay
      parameters: [{name: user, in: path, required: true, schema: {type: string}}]
      responses:
        "200": &done
          description: It is done.
          content: {application/json: {schema: {$ref: "#/components/schemas/Named"}}}
        default: *failure
  /api/v1/tokens:
    get:
      operationId: list_tokens
      tags: *tags
      x-roles: *users
      summary: List one's own tokens, or for an admin all
      responses:
        "200":
          description: By id.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Token"}}}}
        default: *failure
    post:
      operationId: add_token
      tags: *tags
      x-roles: *users
      summary: Issue a token for oneself, or as an admin for workers
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}, worker: {type: boolean}}}
      responses:
        "201":
          description: The token, which is never shown again.
          content: {application/json: {schema: {$ref: "#/components/schemas/AddedToken"}}}
        default: *failure
  /api/v1/tokens/{token}:
    delete:
      operationId: revoke_token
      tags: *tags
      x-roles: *users
      summary: Revoke a token by its id, and end its sessions
      parameters: [{name: token, in: path, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: What it was.
          content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
        default: *failure
  /api/v1/projects:
    get:
      operationId: list_projects
      tags: *tags
      x-roles: *users
      summary: List the projects that one sees
      responses:
        "200":
          description: By name.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Project"}}}}
        default: *failure
  /api/v1/projects/{project}/members:
    post:
      operationId: limit_project
      tags: *tags
      x-roles: *admins
      summary: Limit a project's sweeps and datasets to these users and the admins
      x-max-bytes: 1048576
      parameters: [&project {name: project, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [members], properties: {members: &names {type: array, items: {type: string}}}}
      responses:
        "200":
          description: It is limited.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [name, members]
                properties:
                  name: {type: string}
                  members: *names
        default: *failure
    delete:
      operationId: open_project
      tags: *tags
      x-roles: *admins
      summary: Open a project to all users
      parameters: [*project]
      responses: {"200": *done, default: *failure}

components:
  schemas:
    Role: {type: string, enum: [viewer, member, admin]}
    Named:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}
    Caller:
      type: object
      additionalProperties: false
      required: [name, role]
      properties:
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
    User:
      type: object
      additionalProperties: false
      required: [id, name, role]
      properties:
        id: {type: integer}
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
    AddedUser:
      type: object
      additionalProperties: false
      required: [id, name, role, token, link]
      properties:
        id: {type: integer}
        name: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        token: {type: string}
        link: &link {type: string, description: "Signs in a browser, or `emosweep login`."}
    Token:
      type: object
      additionalProperties: false
      required: [id, name, user, worker, from_file, created_at]
      properties:
        id: {type: integer}
        name: {type: string}
        user: {type: string}
        worker: {type: boolean}
        from_file: {type: boolean, description: It is the one in admin.token.}
        created_at: {type: string, format: date-time}
    AddedToken:
      type: object
      additionalProperties: false
      required: [id, token, link]
      properties:
        id: {type: integer}
        token: {type: string}
        link: *link
    Project:
      type: object
      additionalProperties: false
      required: [name, limited, members, sweeps, active, submitted_at]
      properties:
        name: {type: string}
        limited: {type: boolean}
        members: {type: array, items: {type: string}, description: Of a limited one.}
        sweeps: {type: integer, description: Less the archived ones.}
        active: {type: integer, description: Its sweeps that have not ended.}
        submitted_at: {type: [string, "null"], format: date-time, description: Of its latest sweep.}
