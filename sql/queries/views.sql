-- ping: always one row.
SELECT to_jsonb(true);

-- token_owner: no row means that the token is not valid.
SELECT to_jsonb(name) FROM tokens WHERE digest = $1;

-- encoders: all that the scheduler holds.
SELECT to_jsonb(e) FROM encoders e ORDER BY name, added_at;

-- sweep_id: by id, or else the latest of that name; no row means neither.
SELECT to_jsonb(id) FROM sweeps WHERE id = $1 OR name = $2
ORDER BY id IS NOT DISTINCT FROM $1 DESC, id DESC LIMIT 1;

-- sweep_names: for suggesting one.
SELECT to_jsonb(name) FROM sweeps GROUP BY name ORDER BY max(id) DESC LIMIT 1000;

-- sweeps: the latest first.
SELECT to_jsonb(s) FROM sweep_summaries s ORDER BY id DESC;

-- sweep: with its file.
SELECT to_jsonb(s) || jsonb_build_object('definition', w.definition)
FROM sweep_summaries s JOIN sweeps w USING (id) WHERE id = $1;

-- jobs: of one sweep, in one state or in any for NULL, and as many as $3.
SELECT to_json(j) FROM job_summaries j WHERE sweep = $1 AND (state = $2 OR $2 IS NULL)
ORDER BY id LIMIT $3;

-- all_jobs: the same for every sweep.
SELECT to_json(j) FROM job_summaries j WHERE state = $1 OR $1 IS NULL ORDER BY id LIMIT $2;

-- job: no row means that there is no such job.
SELECT to_jsonb(s) || jsonb_build_object(
  'details', coalesce(r.details, '{}'),
  'inputs', j.inputs,
  'outputs', coalesce(r.outputs, '{}'),
  'history', (
    SELECT coalesce(jsonb_agg(jsonb_build_object(
      'attempt', a.number, 'worker', w.name, 'started_at', a.started_at, 'ended_at', a.ended_at,
      'reason', a.reason) ORDER BY a.number), '[]')
    FROM attempts a JOIN workers w ON w.id = a.worker WHERE a.job = j.id))
FROM job_summaries s JOIN jobs j USING (id) LEFT JOIN results r ON r.id = j.result WHERE j.id = $1;

-- job_state: no row means that there is no such job.
SELECT to_jsonb(state) FROM jobs WHERE id = $1;

-- job_assignment: no row means that there is no such job.
SELECT jsonb_build_object(
  'task', jsonb_build_object('kind', j.kind, 'model', j.model, 'settings', j.settings,
                             'seed', j.seed, 'objective', s.objective),
  'inputs', j.inputs || jsonb_strip_nulls(jsonb_build_object(
    'features.safetensors', r.outputs -> 'features.safetensors')),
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
