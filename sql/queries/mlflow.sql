-- mlflow_search: the ids on one page; sql/views/9_mlflow.sql has its arguments.
SELECT to_jsonb(id) FROM mlflow_search($1, $2, $3, $4, $5, $6, $7) AS id;

-- newest_experiment: always one row.
SELECT to_jsonb(max(id)) FROM experiments;

-- newest_run: always one row.
SELECT to_jsonb(last_value) FROM ids;

-- mlflow_experiments: of the ids $2, in their order, those that a user sees.
SELECT to_jsonb(e) - 'id'
FROM jsonb_array_elements_text($2) WITH ORDINALITY AS wanted (id, position)
JOIN mlflow_experiments($1) e ON e.id = wanted.id::bigint ORDER BY position;

-- experiment_id: no row means that the user sees no project of that name.
SELECT to_jsonb(experiment_id) FROM mlflow_experiments($2) WHERE name = $1;

-- experiment_insert: no row means that the name is taken.
INSERT INTO experiments (project) VALUES ($1) ON CONFLICT DO NOTHING RETURNING to_jsonb(id::text);

-- experiment_tag: sets these, less the null ones, and returns all.
UPDATE experiments SET tags = jsonb_strip_nulls(tags || $2) WHERE id = $1 RETURNING tags;

-- mlflow_runs: of the ids $2, in their order, those that a user sees. Every param is a text.
WITH wanted AS (SELECT ARRAY(SELECT jsonb_array_elements_text($2)::bigint) AS ids)
SELECT to_json(r) FROM (
  SELECT id, run_id, run_name, experiment_id, user_id, status, start_time, end_time, artifact_uri,
         lifecycle_stage, tags, metrics, inputs, step, is_logged,
         (SELECT coalesce(json_object_agg(key, value), '{}') FROM jsonb_each_text(params)) AS params
  FROM mlflow_runs($1) WHERE id = ANY ((SELECT ids FROM wanted)::bigint[])
) r ORDER BY array_position((SELECT ids FROM wanted), id);

-- run_history: $6 points of a metric from ($3, $4, $5) on, each step's from its latest attempt.
SELECT json_build_object('step', step, 'timestamp', time, 'value', value)
FROM (SELECT * FROM points UNION ALL SELECT * FROM wild_points) p
WHERE job = $1 AND name = $2 AND (step, time, value) >= ($3, $4, $5)
  AND attempt >= (SELECT coalesce(max(attempt), 0) FROM points
                  WHERE job = $1 AND name = $2 AND step = p.step)
ORDER BY step, time, value LIMIT $6;

-- run_insert: always one row.
INSERT INTO runs (experiment, owner, start_time) VALUES ($1, $2, coalesce($3, milliseconds(now())))
RETURNING to_jsonb(id::text);

-- run_hold: locks it, after waiting out `logging_hold_off`. No row means that the user sees no
-- logged run with that id.
WITH admitted AS MATERIALIZED (
  SELECT id, pg_advisory_xact_lock_shared(hashtext('logging'), hashint8(owner))
  FROM runs WHERE id = $1
), held AS (SELECT * FROM runs WHERE id = (SELECT id FROM admitted) FOR NO KEY UPDATE)
SELECT to_jsonb(r) || jsonb_build_object(
  'owner', u.name, 'objective', 'validation.' || (d.description ->> 'usual_metric'))
FROM held r JOIN users u ON u.id = r.owner JOIN experiments e ON e.id = r.experiment
LEFT JOIN datasets d ON d.id = r.dataset
WHERE sees($2, e.project) AND sees($2, d.project);

-- run_save: takes the row as JSON.
UPDATE runs r
SET name = n.name, status = n.status, end_time = n.end_time, params = n.params, tags = n.tags,
    metrics = n.metrics, inputs = n.inputs, is_deleted = n.is_deleted, heard_at = now()
FROM jsonb_populate_record(NULL::runs, $1) n WHERE r.id = n.id;

-- run_find_dataset: gives it the first of the names $2 that its owner sees, in any case, or none.
-- A limited dataset comes before all others, also from the names $3, and a run that has one only
-- moves within its project. Returns the metric that the dataset is ranked by, or null.
UPDATE runs r SET dataset = (
  WITH limited AS (SELECT d.* FROM datasets d JOIN limited_projects p ON p.name = d.project)
  SELECT d.id FROM datasets d
  LEFT JOIN jsonb_array_elements_text($2) WITH ORDINALITY AS named (name, position)
    ON lower(d.name) = lower(named.name)
  WHERE (d.id = r.dataset OR (d.removed_at IS NULL AND sees(r.owner, d.project)))
    AND (position IS NOT NULL OR d.id IN (
      SELECT id FROM limited
      WHERE id = r.dataset OR lower(name) IN (SELECT lower(jsonb_array_elements_text($3)))))
    AND NOT EXISTS (SELECT FROM limited WHERE id = r.dataset AND project IS DISTINCT FROM d.project)
  ORDER BY d.id NOT IN (SELECT id FROM limited), position, d.name <> named.name,
           d.id IS DISTINCT FROM r.dataset, d.id LIMIT 1)
WHERE id = $1
RETURNING coalesce((SELECT to_jsonb('validation.' || (description ->> 'usual_metric'))
                    FROM datasets WHERE id = r.dataset), 'null');

-- run_place: its job's sweep and variant, or nulls. It locks the run's owner, so that one run does
-- not join a sweep that another is leaving empty.
SELECT json_build_object('sweep', j.sweep, 'variant', j.variants ->> 0)
FROM runs r JOIN users u ON u.id = r.owner LEFT JOIN jobs j ON j.id = r.id
WHERE r.id = $1 FOR NO KEY UPDATE OF u;

-- run_job_file: puts its job, as the variant $3, in its owner's sweep of the name $2, whose metric
-- is $4. Makes whichever of the two is missing.
WITH sweep AS (
  INSERT INTO sweeps AS s (name, project, dataset, owner, method, objective, variants, definition,
                           file, encoders, warnings, priority, ranks, keeps_all_weights)
  SELECT coalesce($2, left('logged-by-' || u.name, 100)), e.project, r.dataset, r.owner, 'logged',
         jsonb_build_object('metric', coalesce($4, 'validation.weighted_f1'), 'goal', 'maximize'),
         jsonb_build_array($3::text), '{}', '', '{}', '[]', 0, 1, true
  FROM runs r JOIN experiments e ON e.id = r.experiment JOIN users u ON u.id = r.owner
  WHERE r.id = $1
  ON CONFLICT (owner, project, name, dataset) WHERE method = 'logged' DO UPDATE
  SET variants = CASE WHEN NOT EXISTS (SELECT FROM jobs WHERE sweep = s.id) THEN excluded.variants
                      WHEN s.variants ? $3 THEN s.variants ELSE s.variants || excluded.variants END
  RETURNING id
), restored AS (
  UPDATE runs SET deleted_from = NULL WHERE id = $1 AND deleted_from IS NOT NULL
), job AS (
  INSERT INTO jobs (id, run, sweep, kind, model, settings, config, seed, variants, inputs, memory,
                    files, state, attempts)
  SELECT $1, $1, id, 'train', '', '{}', repeat('0', 64), 0, jsonb_build_array($3), '{}',
         '{"mib": 0}', '', 'running', 1 FROM sweep
  ON CONFLICT (id) DO UPDATE SET sweep = excluded.sweep, variants = excluded.variants
), attempt AS (
  INSERT INTO attempts (job, number) VALUES ($1, 1) ON CONFLICT DO NOTHING
)
INSERT INTO results (job, attempt, metrics, details, warnings, outputs, is_sifted)
VALUES ($1, 1, '{}', '{}', '[]', '{}', true) ON CONFLICT DO NOTHING;

-- run_job_write: takes its columns and its result's as JSON. A job that stays running as it was is
-- left alone, since every change to one brings its sweep's summaries up to date.
WITH attempt AS (
  UPDATE attempts
  SET latest = $2::jsonb -> 'metrics', reason = $2 ->> 'reason',
      started_at = to_timestamp(r.start_time / 1e3),
      ended_at = CASE WHEN $2 ->> 'state' <> 'running' THEN greatest(
        coalesce(to_timestamp(r.end_time / 1e3), ended_at, now()), to_timestamp(r.start_time / 1e3))
      END
  FROM runs r WHERE job = $1 AND r.id = $1
), accepted AS (
  UPDATE results SET metrics = $2 -> 'metrics', warnings = $2 -> 'warnings'
  WHERE job = $1 AND $2 ->> 'state' = 'succeeded' RETURNING id
)
UPDATE jobs j
SET model = n.model, settings = n.settings, config = n.config, seed = n.seed, state = n.state,
    reason = n.reason, result = (SELECT id FROM accepted)
FROM jsonb_populate_record(NULL::jobs, $2) n
WHERE j.id = $1
  AND (j.state, n.state, j.config, j.seed) <> ('running', 'running', n.config, n.seed);

-- run_job_delete: with the run's artifacts. Its points stay, in case it is restored.
WITH noted AS (UPDATE runs r SET deleted_from = j.sweep FROM jobs j WHERE j.id = $1 AND r.id = $1),
     freed AS (DELETE FROM artifacts WHERE run = $1),
     result AS (DELETE FROM results WHERE job = $1),
     attempt AS (DELETE FROM attempts WHERE job = $1)
DELETE FROM jobs WHERE id = $1;

-- logged_sweep_tidy: after a job of the variant $2 has left it. An empty one goes, unless the team
-- has said something of it or it has deleted runs. Then it keeps its last variant.
WITH emptied AS (
  DELETE FROM sweeps WHERE id = $1 AND NOT EXISTS (SELECT FROM jobs WHERE sweep = $1)
    AND NOT EXISTS (SELECT FROM runs WHERE deleted_from = $1)
    AND NOT EXISTS (SELECT FROM annotations
                    WHERE sweep = $1 AND (is_starred OR note <> '' OR tags <> '[]'))
)
UPDATE sweeps SET variants = variants - $2::text
WHERE id = $1 AND EXISTS (SELECT FROM jobs WHERE sweep = $1)
  AND NOT EXISTS (SELECT FROM jobs WHERE sweep = $1 AND variants ? $2);

-- artifacts: what is directly in a run's folder $2, which ends in a slash unless it is empty. A
-- folder has no digest. The artifacts of a job of ours are its outputs.
SELECT json_build_object('name', name, 'digest', min(digest) FILTER (WHERE path = $2 || name))
FROM (
  SELECT path, digest::text FROM artifacts WHERE run = $1
  UNION ALL SELECT f.* FROM jobs j JOIN results r ON r.id = j.result, jsonb_each_text(r.outputs) f
  WHERE j.id = $1
) files, split_part(substr(path, length($2) + 1), '/', 1) AS name
WHERE starts_with(path, $2) GROUP BY name ORDER BY name;

-- artifact: no row means that the run has no such file.
SELECT to_jsonb(digest) FROM artifacts WHERE run = $1 AND path = $2
UNION ALL SELECT r.outputs -> $2 FROM jobs j JOIN results r ON r.id = j.result
WHERE j.id = $1 AND r.outputs ? $2;

-- artifact_in_the_way: one that is under this path, or is a file where it needs a folder. '0' is
-- the letter after '/'.
SELECT to_jsonb(path) FROM artifacts WHERE run = $1 AND path >= $2 || '/' AND path < $2 || '0'
UNION ALL SELECT to_jsonb(path) FROM artifacts WHERE run = $1 AND path = ANY (ARRAY(
  SELECT array_to_string(names[:depth], '/')
  FROM string_to_array($2, '/') AS names, generate_series(1, cardinality(names) - 1) AS depth))
LIMIT 1;

-- artifact_set: replaces the one that had this path.
INSERT INTO artifacts (run, path, digest) VALUES ($1, $2, $3)
ON CONFLICT (run, path) DO UPDATE SET digest = excluded.digest;

-- artifacts_delete: a file, a folder, or all for ''.
DELETE FROM artifacts WHERE run = $1 AND ($2 IN ('', path) OR starts_with(path, $2 || '/'));
