-- ping: always one row.
SELECT to_jsonb(true);

-- plan_afresh: until the transaction ends, so that a filter that is not given costs nothing.
SELECT to_jsonb(set_config('plan_cache_mode', 'force_custom_plan', true));

-- encoders: all that the scheduler holds.
SELECT to_jsonb(e) FROM encoders e ORDER BY name, added_at;

-- sweep_id: by id, or else the latest of that name; no row means that the user sees neither. Any
-- run can make a logged sweep of any name, so those come last, and last of all one with no dataset.
SELECT to_jsonb(id) FROM visible_sweeps($3) WHERE id = $1 OR name = $2
ORDER BY id IS NOT DISTINCT FROM $1 DESC, method = 'logged', dataset IS NULL, id DESC LIMIT 1;

-- sweep_names: for suggesting one.
SELECT to_jsonb(name) FROM visible_sweeps($1) GROUP BY name ORDER BY max(id) DESC LIMIT 1000;

-- sweeps: a page of those that a user sees, the latest first. The filter has the API's parameters.
SELECT (SELECT to_jsonb(s) FROM sweep_summaries s WHERE id = page.id) FROM (
  SELECT id FROM visible_sweeps($1) s JOIN sweep_states v USING (id)
  WHERE v.archived = ($2::jsonb ? 'archived')
    AND (NOT $2 ? 'active' OR (v.ended_at IS NULL) = ($2 ->> 'active')::boolean)
    AND (NOT $2 ? 'project' OR s.project = $2 ->> 'project')
    AND (NOT $2 ? 'dataset' OR s.dataset IN (SELECT id FROM datasets WHERE name = $2 ->> 'dataset'))
    AND (NOT $2 ? 'owner' OR s.owner IN (SELECT id FROM users WHERE name = $2 ->> 'owner'))
    AND (NOT $2 ?| '{tag, starred}' OR id IN (SELECT marked($2)))
    AND (NOT $2 ? 'q' OR has_part(
      concat_ws(' ', s.name, s.definition ->> 'description', v.note, v.tags), $2 ->> 'q'))
  ORDER BY id DESC LIMIT $3 OFFSET $4
) page ORDER BY id DESC;

-- sweep_brief: what decides who may change it, and how.
SELECT json_build_object('method', method, 'owner', (SELECT name FROM users WHERE id = s.owner))
FROM sweeps s WHERE id = $1;

-- sweep: with its file.
SELECT to_jsonb(s) || jsonb_build_object('definition', w.definition, 'file', w.file)
FROM sweep_summaries s JOIN sweeps w USING (id) WHERE id = $1;

-- jobs: of one sweep, in one state or in any for NULL, and as many as $3.
SELECT to_json(j) FROM job_summaries j WHERE sweep = $1 AND (state = $2 OR $2 IS NULL)
ORDER BY id LIMIT $3;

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

-- log_after: the first $4 lines after an attempt's line.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM log_lines
WHERE job = $1 AND (attempt, number) > ($2, $3) ORDER BY attempt, number LIMIT $4;

-- log_tail: the last $2 lines.
SELECT json_build_object('attempt', attempt, 'number', number, 'line', line) FROM (
  SELECT * FROM log_lines WHERE job = $1 ORDER BY attempt DESC, number DESC LIMIT $2
) tail ORDER BY attempt, number;
