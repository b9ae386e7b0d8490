-- sweep_facts: always one row. It reads no train job.
SELECT json_build_object(
  'id', s.id, 'name', s.name, 'dataset', d.name, 'data', coalesce(d.digest, s.id::text),
  'description', coalesce(d.description, '{}'), 'objective', s.objective, 'variants', s.variants,
  'device', s.device, 'precision', s.precision, 'ranks', s.ranks, 'upcoming', s.upcoming,
  'ending', s.ending,
  'encoding_warnings', ARRAY(
    SELECT DISTINCT jsonb_array_elements_text(r.warnings)
    FROM jobs j JOIN results r ON r.id = j.result
    WHERE j.sweep = s.id AND j.kind = 'encode' ORDER BY 1))
FROM sweeps s LEFT JOIN datasets d ON d.id = s.dataset WHERE s.id = $1;

-- train_jobs: always one row, of columns. A logged run with no test score gets no score.
WITH metric AS MATERIALIZED (
  SELECT objective ->> 'metric' AS name,
         replace(objective ->> 'metric', 'validation.', 'test.') AS on_test
  FROM sweeps WHERE id = $1
)
SELECT json_build_object(
  'ids', coalesce(json_agg(j.id), '[]'),
  'configs', coalesce(json_agg(hashtextextended(j.config, 0)), '[]'),
  'seeds', coalesce(json_agg(j.seed), '[]'),
  'variants', coalesce(json_agg(j.variants), '[]'),
  'states', coalesce(json_agg(j.state), '[]'),
  'scores', coalesce(json_agg(CASE WHEN r.metrics ? (SELECT on_test FROM metric)
                                   THEN r.metrics -> (SELECT name FROM metric) END), '[]'),
  'with_weights', coalesce(json_agg(j.id) FILTER (WHERE r.outputs ? 'weights.safetensors'), '[]'))
FROM jobs j LEFT JOIN results r ON r.id = j.result WHERE j.sweep = $1 AND j.kind = 'train';

-- config_facts: takes the id of a job of each.
SELECT json_build_object('job', id, 'digest', config, 'model', model, 'settings', settings)
FROM jobs WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint));

-- seed_results: takes the jobs' ids, and whether to read their analyses.
SELECT json_build_object(
  'job', j.id, 'origin', coalesce(j.reused_from, j.id), 'seed', j.seed, 'state', j.state,
  'metrics', coalesce(r.metrics, '{}'), 'warnings', coalesce(r.warnings, '[]'),
  'analysis', CASE WHEN $2 THEN r.details -> 'test' END,
  'encoder_metrics', coalesce(encoded.metrics, '{}'))
FROM jobs j LEFT JOIN results r ON r.id = j.result
LEFT JOIN jobs e ON e.id = j.needs LEFT JOIN results encoded ON encoded.id = e.result
WHERE j.id = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint));

-- time_spent: an encode job that reused features points to the result of the job that made them.
WITH origins AS (
  SELECT id, kind, state, coalesce(
    reused_from, CASE kind WHEN 'encode' THEN (SELECT job FROM results WHERE id = result) END, id
  ) AS origin
  FROM jobs WHERE sweep = $1
)
SELECT json_build_object(
  'kind', kind, 'state', state, 'is_reused', is_reused, 'jobs', count(*) FILTER (WHERE is_first),
  'seconds', coalesce(date_part('epoch', sum(took)), 0))
FROM (
  SELECT kind, state, origin <> id AS is_reused, coalesce(a.number, 1) = 1 AS is_first,
         coalesce(a.ended_at, now()) - a.started_at AS took
  FROM origins LEFT JOIN attempts a ON a.job = origin
) spent GROUP BY kind, state, is_reused ORDER BY kind, state, is_reused;

-- early_scores: takes the jobs' ids and a metric, and gives it at the last epoch that all of the
-- pruned ones among them reached. No row means that none was pruned after an epoch.
WITH chosen AS (
  SELECT id, state FROM jobs WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint))
), cut AS MATERIALIZED (
  SELECT min((SELECT max(step) FROM points WHERE job = id AND name = $2)) AS epoch
  FROM chosen WHERE state = 'pruned'
)
SELECT json_build_object('epoch', epoch, 'by_job', json_agg(json_build_array(id, value)))
FROM chosen, cut, LATERAL (
  SELECT value FROM points WHERE job = id AND name = $2 AND step = epoch
  ORDER BY attempt DESC LIMIT 1
) latest GROUP BY epoch;
