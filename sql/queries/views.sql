-- ping: always one row.
SELECT to_jsonb(true);

-- encoders: all that the scheduler holds.
SELECT to_jsonb(e) FROM encoders e ORDER BY name, added_at;

-- sweep_id: by id, or else the latest of that name; no row means that the user sees neither.
SELECT to_jsonb(id) FROM visible_sweeps($3) WHERE id = $1 OR name = $2
ORDER BY id IS NOT DISTINCT FROM $1 DESC, id DESC LIMIT 1;

-- sweep_names: for suggesting one.
SELECT to_jsonb(name) FROM visible_sweeps($1) GROUP BY name ORDER BY max(id) DESC LIMIT 1000;

-- sweeps: the latest first.
SELECT to_jsonb(s) FROM sweep_summaries s WHERE id IN (SELECT id FROM visible_sweeps($1))
ORDER BY id DESC;

-- sweep: with its file.
SELECT to_jsonb(s) || jsonb_build_object('definition', w.definition, 'file', w.file)
FROM sweep_summaries s JOIN sweeps w USING (id) WHERE id = $1;

-- jobs: of one sweep, in one state or in any for NULL, and as many as $3.
SELECT to_json(j) FROM job_summaries j WHERE sweep = $1 AND (state = $2 OR $2 IS NULL)
ORDER BY id LIMIT $3;

-- all_jobs: the same for every sweep that a user sees.
SELECT to_json(j) FROM job_summaries j
WHERE (state = $1 OR $1 IS NULL) AND sweep IN (SELECT id FROM visible_sweeps($3))
ORDER BY id LIMIT $2;

-- job_is_visible: no row means that the user sees no such job.
SELECT to_jsonb(true) FROM jobs j JOIN visible_sweeps($2) s ON s.id = j.sweep WHERE j.id = $1;

-- workers: with how many of their slots are taken.
SELECT jsonb_build_object('id', w.id, 'name', w.name, 'busy_slots', (
  SELECT coalesce(sum(jsonb_array_length(s.placement -> 'slots')), 0)
  FROM attempts a JOIN shares s ON (s.job, s.attempt) = (a.job, a.number)
  WHERE a.ended_at IS NULL AND s.worker = w.id)) || w.capacity
FROM workers w ORDER BY w.id;

-- job: no row means that there is no such job.
SELECT to_jsonb(s) || jsonb_build_object(
  'details', coalesce(r.details, '{}'),
  'provenance', (SELECT provenance FROM job_provenance WHERE job = j.id),
  'inputs', j.inputs,
  'outputs', coalesce(r.outputs, '{}'),
  'history', (
    SELECT coalesce(jsonb_agg(jsonb_build_object(
      'attempt', a.number, 'worker', workers_of(a.job, a.number), 'started_at', a.started_at,
      'ended_at', a.ended_at, 'reason', a.reason, 'checkpoint', a.checkpoint) ORDER BY a.number), '[]')
    FROM attempts a WHERE a.job = j.id))
FROM job_summaries s JOIN jobs j USING (id) LEFT JOIN results r ON r.id = j.result WHERE j.id = $1;

-- job_state: no row means that there is no such job.
SELECT to_jsonb(state) FROM jobs WHERE id = $1;

-- job_assignment: for the attempt $2; no row means that there is no such job.
SELECT jsonb_build_object(
  'task', jsonb_build_object('kind', j.kind, 'model', j.model, 'settings', j.settings,
                             'seed', j.seed, 'objective', s.objective),
  'inputs', j.inputs || jsonb_strip_nulls(jsonb_build_object(
    'features.safetensors', r.outputs -> 'features.safetensors',
    'checkpoint.safetensors', (
      SELECT checkpoint FROM attempts WHERE job = $1 AND number < $2 AND checkpoint IS NOT NULL
      ORDER BY number DESC LIMIT 1))),
  'meeting', (SELECT meeting FROM attempts WHERE job = $1 AND number = $2),
  'ranks', s.ranks)
FROM jobs j JOIN sweeps s ON s.id = j.sweep
LEFT JOIN jobs e ON e.id = j.needs LEFT JOIN results r ON r.id = e.result WHERE j.id = $1;

-- job_origin: what a train job's model was made from, with a fine-tuned encoder's weights in place
-- of the first ones.
SELECT jsonb_build_object(
  'sweep', jsonb_build_object('id', s.id, 'name', s.name, 'project', s.project),
  'dataset', d.description || jsonb_build_object('name', d.name, 'digest', d.digest),
  'encoders', s.encoders,
  'files', j.inputs || coalesce(e.inputs, '{}') || coalesce(r.outputs, '{}'))
FROM jobs j JOIN sweeps s ON s.id = j.sweep JOIN datasets d ON d.id = s.dataset
LEFT JOIN jobs e ON e.id = j.needs LEFT JOIN results r ON r.id = e.result WHERE j.id = $1;

-- largest_job: of a sweep's queued ones, by memory; no row means that none is queued.
SELECT to_jsonb(id) FROM jobs WHERE sweep = $1 AND state = 'queued'
ORDER BY (memory -> 'mib')::integer DESC, id LIMIT 1;

-- job_curves: for each metric, its points as [step, value], each from the latest attempt.
SELECT coalesce(jsonb_object_agg(name, curve), '{}') FROM (
  SELECT name, jsonb_agg(jsonb_build_array(step, value) ORDER BY step) AS curve FROM (
    SELECT DISTINCT ON (name, step) name, step, value FROM points WHERE job = $1
    ORDER BY name, step, attempt DESC
  ) latest GROUP BY name
) curves;

-- log_after: the first $4 lines after an attempt's line.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM log_lines
WHERE job = $1 AND (attempt, number) > ($2, $3) ORDER BY attempt, number LIMIT $4;

-- log_tail: the last $2 lines.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM (
  SELECT * FROM log_lines WHERE job = $1 ORDER BY attempt DESC, number DESC LIMIT $2
) tail ORDER BY attempt, number;
