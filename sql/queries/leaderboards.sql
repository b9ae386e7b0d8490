-- ranked_sweeps: those on a dataset that a user sees and are not archived, of one project or of any
-- for NULL.
SELECT to_jsonb(id) FROM visible_sweeps($2) JOIN sweep_states USING (id)
WHERE dataset IN (SELECT d.id FROM present_datasets p JOIN datasets d USING (name, digest)
                  WHERE name = $1)
  AND NOT archived AND (project = $3 OR $3 IS NULL);

-- sweep_objective: always one row.
SELECT objective FROM sweeps WHERE id = $1;

-- standings_count: always one row.
SELECT to_jsonb(CASE WHEN $1::jsonb - 'sweep' - 'sweeps' = '{}'
  THEN (SELECT coalesce(sum(configs), 0) FROM tiers WHERE sweep IN (
          SELECT jsonb_path_query(coalesce($1 -> 'sweeps', $1 -> 'sweep'), '$[*]')::bigint))
  ELSE (SELECT count(*) FROM matching_standings($1)) END);

-- standings_by_merit: the keys of a page of one sweep's.
SELECT json_build_object('sweep', sweep, 'config', config) FROM (
  SELECT sweep, config FROM matching_standings($1) ORDER BY tier, merit DESC, job LIMIT $2 OFFSET $3
) page;

-- standings_by_fact: the same by the fact $4, falling if $5, and with the pruned ones apart if $6.
SELECT json_build_object('sweep', sweep, 'config', config) FROM (
  SELECT sweep, config FROM (
    SELECT sweep, config, state, job, facts -> $4::text AS fact FROM matching_standings($1) OFFSET 0
  ) matching
  ORDER BY fact IS NULL, $6 AND state = 'pruned', CASE WHEN $5 THEN fact END DESC,
           CASE WHEN NOT $5 THEN fact END, fact IS NULL AND state <> 'running', job
  LIMIT $2 OFFSET $3
) page;

-- standings_described: a row for each of the keys, in their order. Of a seed's logged runs, the
-- one that counts is first.
SELECT jsonb_build_object(
  'sweep', s.id, 'sweep_name', s.name, 'project', s.project, 'logged', s.method = 'logged',
  'owner', (SELECT name FROM users WHERE id = s.owner),
  'config', t.config, 'model', t.model, 'variant', t.variants -> 0, 'variants', t.variants,
  'state', t.state, 'n', t.n, 'settings', (SELECT settings FROM jobs WHERE id = t.job),
  'best', t.config IS NOT DISTINCT FROM (SELECT config FROM best_of(s.id)),
  'metrics', coalesce(t.metrics, metrics_of(s.id, t.config)),
  'jobs', ARRAY(
    SELECT to_jsonb(j) FROM (
      SELECT id, seed, state, starred, tags, name, heard_at
      FROM job_summaries WHERE id = ANY (ARRAY(
        SELECT id FROM jobs WHERE sweep = s.id AND config = t.config
        ORDER BY seed, result IS NULL, id DESC LIMIT 100))
      ORDER BY seed, state <> 'succeeded', id DESC) j))
FROM jsonb_array_elements($1) WITH ORDINALITY AS keys (key, place),
     LATERAL (SELECT * FROM standings
              WHERE sweep = (key -> 'sweep')::bigint AND config = key ->> 'config' OFFSET 0) t
JOIN sweeps s ON s.id = t.sweep ORDER BY place;

-- settings_drawn: of 200 of a sweep's configs. The order of their digests is as good as random.
SELECT (SELECT settings FROM jobs WHERE id = job) FROM standings WHERE sweep = $1
ORDER BY config LIMIT 200;

-- scored_count: always one row.
SELECT to_jsonb(coalesce(sum(configs), 0)) FROM tiers WHERE sweep = $1 AND tier <= 1;

-- scored_sample: the best tenth of $2, and the rest by their digests.
WITH best AS (
  SELECT * FROM standings WHERE sweep = $1 AND tier <= 1
  ORDER BY tier, merit DESC, job LIMIT ($2::integer + 9) / 10
), drawn AS (
  SELECT * FROM standings WHERE sweep = $1 AND tier <= 1 AND config NOT IN (SELECT config FROM best)
  ORDER BY config LIMIT $2 - ($2 + 9) / 10
)
SELECT jsonb_build_object('config', config, 'job', job, 'variant', variants -> 0, 'state', state,
                          'score', facts -> $3::text,
                          'settings', (SELECT settings FROM jobs WHERE id = job))
FROM (TABLE best UNION ALL TABLE drawn) sample ORDER BY tier, merit DESC, job;

-- configs_to_plot: up to half of $2 that are running, and then the best that have begun.
SELECT to_jsonb(config) FROM (
  (SELECT config::text, -1 AS tier, 0 AS merit, id AS job FROM jobs
   WHERE sweep = $1 AND state = 'running' AND kind = 'train' ORDER BY id LIMIT $2::integer / 2)
  UNION ALL
  (SELECT config, tier, merit, job FROM standings
   WHERE sweep = $1 AND (tier < 3 OR state <> 'queued')
   ORDER BY tier, merit DESC, job LIMIT $2)
) chosen GROUP BY config ORDER BY min(tier), max(merit) DESC, min(job) LIMIT $2;

-- config_band: of the metric $3 over its first 100 seeds, with the names of all its metrics; no
-- row means that the sweep has no such config.
SELECT jsonb_build_object(
  'config', config, 'job', t.job, 'variant', variants -> 0, 'state', state,
  'settings', (SELECT settings FROM jobs WHERE id = t.job),
  'metrics', ARRAY(SELECT DISTINCT name FROM unnest(seeds) seed, curve_names(seed) name),
  'points', ARRAY(SELECT to_jsonb(c) FROM curve_of(seeds, $3, $4) c ORDER BY step))
FROM standings t, (
  SELECT ARRAY(SELECT DISTINCT ON (seed) id FROM jobs WHERE sweep = $1 AND config = $2::text
               ORDER BY seed, result IS NULL, id DESC LIMIT 100) AS seeds OFFSET 0) j
WHERE sweep = $1 AND config = $2;

-- job_curves: for each metric, its points as [step, value].
SELECT coalesce(jsonb_object_agg(name, ARRAY(
  SELECT jsonb_build_array(step, mean) FROM curve_of(ARRAY[$1::bigint], name, $2) ORDER BY step
)), '{}')
FROM curve_names($1) name;
