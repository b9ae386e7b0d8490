paths:
  /api/v1/sweeps/{sweep}/report:
    get:
      operationId: get_report
      tags: [Reports]
      x-roles: &readers [viewer, member, admin]
      summary: Compare a sweep's variants
      parameters:
        - {name: sweep, in: path, required: true, description: An id or else the latest of that name., schema: {type: string}}
        - &format {name: format, in: query, schema: {type: string, enum: [text, md, latex, csv, json], default: json}}
        - &show
          name: show
          in: query
          description: What to add to the table. Without it JSON has the importances, and the other formats nothing.
          schema: {type: array, items: {type: string, enum: [classes, confusion, subsets, importance, compute, all]}}
        - &baseline {name: baseline, in: query, description: The variant or label of the row to compare with. Else the first., schema: &text {type: string}}
        - &metric {name: metric, in: query, description: The score to show such as macro_f1. Configs are still chosen by the sweep's own., schema: *text}
      responses:
        "200":
          description: The report.
          content:
            application/json: {schema: &report {$ref: "#/components/schemas/Report"}}
            text/plain: &rendered {schema: *text}
            text/markdown: *rendered
            text/x-tex: *rendered
            text/csv: *rendered
        default: &failure {$ref: "#/components/responses/Failure"}
  /api/v1/report:
    get:
      operationId: get_joint_report
      tags: [Reports]
      x-roles: *readers
      summary: Compare the variants of several sweeps
      description: Sweeps on the same data and metric make one table, with one baseline and one correction.
      parameters:
        - &sweeps {name: sweep, in: query, required: true, description: Ids or names., schema: {type: array, minItems: 1, maxItems: 100, items: *text}}
        - *format
        - *show
        - *baseline
        - *metric
      responses:
        "200":
          description: One table or several.
          content:
            application/json: {schema: {anyOf: [*report, {$ref: "#/components/schemas/Reports"}]}}
            text/plain: *rendered
            text/markdown: *rendered
            text/x-tex: *rendered
            text/csv: *rendered
        default: *failure
  /api/v1/report/paper:
    get:
      operationId: get_paper
      tags: [Reports]
      x-roles: *readers
      summary: The papers' tables and figures beside what they published
      parameters: [*sweeps]
      responses:
        "200":
          description: LaTeX, SVG and Markdown files.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [files, differences]
                properties:
                  files: {type: object, description: The text of each by its name., additionalProperties: *text}
                  differences: {type: array, description: Where these sweeps depart from the papers., items: *text}
        default: *failure

components:
  schemas:
    Report:
      type: object
      additionalProperties: false
      required: [metric, dataset, baseline, rows, notes, detectable, majority, sweeps]
      properties:
        metric: *text
        dataset: &maybe_text {type: [string, "null"]}
        baseline: {type: string, description: The label of the first row.}
        rows: &rows {type: array, items: {$ref: "#/components/schemas/ReportRow"}}
        notes: {type: array, description: What a reader must know to read the table rightly., items: *text}
        detectable: {type: [number, "null"], description: The smallest true difference that so many seeds find 80% of the time.}
        majority:
          type: [object, "null"]
          description: The test score of always answering the commonest training label.
          additionalProperties: false
          required: [label, score]
          properties: {label: *text, score: &number {type: number}}
        sweeps: {type: array, items: {$ref: "#/components/schemas/ReportSweep"}}
    Reports:
      type: object
      description: Of sweeps that differ in data or metric.
      additionalProperties: false
      required: [metric, rows, tables]
      properties:
        metric: {type: [string, "null"], description: Null unless the tables have the same.}
        rows: *rows
        tables: {type: array, items: *report}
    ReportRow:
      type: object
      description: A variant's best config on validation. `scores` and what follows are of the test split.
      additionalProperties: false
      required: [variant, label, sweep, dataset, metric, model, config, settings, searched, best_job, validation_mean,
                 seeds, n, scores, mean, std, delta, delta_low, delta_high, p, uncorrected_p, flags, analysis,
                 encoder_metrics]
      properties:
        variant: *text
        label: {type: string, description: The variant. In a table of several sweeps the sweep comes first.}
        sweep: &integer {type: integer}
        dataset: *maybe_text
        metric: *text
        model: *maybe_text
        config: *maybe_text
        settings: {$ref: "#/components/schemas/Settings"}
        searched: {type: array, description: The settings in which the variant's configs differ., items: *text}
        best_job: {type: [integer, "null"]}
        validation_mean: &maybe_number {type: [number, "null"]}
        seeds: {type: integer, minimum: 0, description: That the config has jobs for.}
        n: {type: integer, minimum: 0, description: Of those that succeeded.}
        scores: &numbers {type: array, items: *number}
        mean: *maybe_number
        std: *maybe_number
        delta: *maybe_number
        delta_low: *maybe_number
        delta_high: *maybe_number
        p: {type: [number, "null"], description: Holm-corrected.}
        uncorrected_p: *maybe_number
        flags: {type: array, description: Such as a seed that diverged., items: *text}
        encoder_metrics:
          type: object
          description: Of the fine-tuned encoder that made its features, on each utterance alone. Empty if there is none.
          additionalProperties: *number
        analysis:
          type: [object, "null"]
          description: Null unless classes or confusion or subsets are shown.
          additionalProperties: false
          required: [metrics, classes, confusion, subsets]
          properties:
            metrics: &metrics {type: object, additionalProperties: &spread {$ref: "#/components/schemas/ReportSpread"}}
            classes: &classes {type: array, items: {$ref: "#/components/schemas/ReportClass"}}
            confusion: {type: array, description: Mean counts in the order of `classes`. Rows are gold., items: *numbers}
            subsets:
              type: array
              items:
                type: object
                additionalProperties: false
                required: [name, utterances, metrics, classes]
                properties:
                  name: {type: string, enum: [inertia, contagion, shift]}
                  utterances: *integer
                  metrics: *metrics
                  classes: *classes
    ReportSpread:
      type: object
      description: Over seeds.
      additionalProperties: false
      required: [mean, std]
      properties: {mean: *number, std: *maybe_number}
    ReportClass:
      type: object
      additionalProperties: false
      required: [label, support, precision, recall, f1]
      properties: {label: *text, support: *integer, precision: *spread, recall: *spread, f1: *spread}
    ReportSweep:
      type: object
      additionalProperties: false
      required: [id, name, objective, device, precision, ranks, has_ended, ending, importance, compute]
      properties:
        id: *integer
        name: *text
        objective: {$ref: "#/components/schemas/Objective"}
        device: *maybe_text
        precision: *maybe_text
        ranks: *integer
        has_ended: {type: boolean}
        ending: {type: [string, "null"], description: Why its search ended early.}
        importance:
          type: [object, "null"]
          description: Null unless it is shown.
          additionalProperties: false
          required: [configs, explained, settings, notes]
          properties:
            configs: {type: integer, description: That it was worked out from.}
            explained: {type: [number, "null"], description: R² of the forest on configs that it was not fitted to.}
            notes: {type: array, description: How to read it or why there is none., items: *text}
            settings:
              type: array
              description: The largest first. `variant` counts as a setting. Empty if there are too few configs.
              items:
                type: object
                additionalProperties: false
                required: [name, share, std, total]
                properties:
                  name: *text
                  share: {type: number, description: Of the variance of the validation score that it causes alone.}
                  std: {type: number, description: Over the forest's trees.}
                  total: {type: number, description: The share with its interactions.}
        compute:
          type: [object, "null"]
          description: Null unless it is shown. Times are summed over jobs.
          additionalProperties: false
          required: [train_seconds, encode_seconds, pruned_jobs, pruning_saved_seconds, reused_jobs, reuse_saved_seconds]
          properties:
            train_seconds: *number
            encode_seconds: *number
            pruned_jobs: *integer
            pruning_saved_seconds: {type: [number, "null"], description: An estimate that takes a finished job.}
            reused_jobs: *integer
            reuse_saved_seconds: *number
