-- job_page: the ids of those that a user sees. The filter has the API's parameters.
SELECT to_jsonb(id) FROM (
  SELECT id FROM jobs
  WHERE CASE WHEN $2::jsonb ? 'sweep' THEN sweep = ($2 -> 'sweep')::bigint
             ELSE sweep = ANY (ARRAY(SELECT id FROM visible_sweeps($1))) END
    AND (NOT $2 ? 'state' OR state = $2 ->> 'state')
    AND (NOT $2 ? 'config' OR config = $2 ->> 'config')
    AND (NOT $2 ?| '{tag, starred}' OR id = ANY (ARRAY(SELECT marked($2))))
  ORDER BY id LIMIT $3 OFFSET $4
) page ORDER BY id;

-- jobs_described: of the ids $1, those that are still in the state $2, or in any for NULL. A logged
-- run may have moved to a sweep that the user $3 does not see.
SELECT to_json(j) FROM job_summaries j
WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint))
  AND coalesce(state = $2, true)
  AND (NOT logged OR EXISTS (SELECT FROM visible_sweeps($3) WHERE id = j.sweep))
ORDER BY id;

-- job_is_visible: no row means that the user sees no such job.
SELECT to_jsonb(true) FROM jobs j JOIN visible_sweeps($2) s ON s.id = j.sweep WHERE j.id = $1;

-- job: no row means that there is no such job.
SELECT to_jsonb(s) || jsonb_build_object(
  'details', coalesce(r.details, '{}'),
  'provenance', (SELECT provenance FROM job_provenance WHERE job = j.id),
  'inputs', j.inputs,
  'outputs', coalesce(r.outputs, '{}'),
  'history', (
    SELECT coalesce(jsonb_agg(jsonb_build_object(
      'attempt', a.number, 'worker', workers_of(a.job, a.number), 'started_at', a.started_at,
      'ended_at', a.ended_at, 'reason', a.reason, 'checkpoint', a.checkpoint)
      ORDER BY a.number), '[]')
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

-- job_spec: all that it takes to run a job again.
SELECT p.provenance || jsonb_build_object(
  'id', j.id, 'kind', j.kind, 'model', j.model, 'settings', j.settings, 'seed', j.seed,
  'project', s.project, 'method', s.method)
FROM jobs j JOIN sweeps s ON s.id = j.sweep JOIN job_provenance p ON p.job = j.id WHERE j.id = $1;

-- log_after: the first $4 lines after an attempt's line.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM log_lines
WHERE job = $1 AND (attempt, number) > ($2, $3) ORDER BY attempt, number LIMIT $4;

-- log_tail: the last $2 lines.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM (
  SELECT * FROM log_lines WHERE job = $1 ORDER BY attempt DESC, number DESC LIMIT $2
) tail ORDER BY attempt, number;
