DROP VIEW IF EXISTS job_summaries, sweep_summaries, sweep_states CASCADE;
DROP FUNCTION IF EXISTS workers_of, best_of CASCADE;

-- Without its settings, `plan_afresh` would have it planned for every row of a listing.
CREATE FUNCTION workers_of(job bigint, attempt integer) RETURNS text LANGUAGE sql STABLE
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan
RETURN (SELECT string_agg(w.name, ', ' ORDER BY s.placement -> 'first_rank')
        FROM shares s JOIN workers w ON w.id = s.worker
        WHERE s.job = workers_of.job AND s.attempt = workers_of.attempt);

-- Jobs as the API lists them.
CREATE VIEW job_summaries AS
SELECT j.id, j.sweep, j.kind, j.state, j.reason, j.attempts, j.settings, j.variants,
       j.config, j.reused_from, s.name AS sweep_name, s.project, d.name AS dataset,
       j.memory -> 'mib' AS memory_mib,
       j.variants ->> 0 AS variant,
       nullif(j.model, '') AS model,
       CASE WHEN j.kind = 'train' THEN j.seed END AS seed,
       coalesce(r.metrics, a.latest, '{}') AS metrics,
       coalesce(r.warnings, '[]') AS warnings,
       CASE j.state WHEN 'queued' THEN 0 WHEN 'running' THEN a.progress ELSE 1 END AS progress,
       extract(epoch FROM coalesce(a.ended_at, now()) - a.started_at)::float8 AS seconds,
       workers_of(a.job, a.number) AS worker,
       j.is_logged AS logged, runs.name, runs.heard_at,
       coalesce(n.tags, '[]') AS tags, coalesce(n.note, '') AS note,
       coalesce(n.is_starred, false) AS starred
FROM jobs j
LEFT JOIN sweeps s ON s.id = j.sweep
LEFT JOIN datasets d ON d.id = s.dataset
LEFT JOIN results r ON r.id = j.result
LEFT JOIN attempts a ON a.job = j.id AND a.number = j.attempts AND j.state <> 'queued'
LEFT JOIN runs ON runs.id = j.run
LEFT JOIN annotations n ON n.id = j.id;

-- What sweeps are filtered by. Archiving lapses when a job is added or changes its state. A logged
-- run that has passed through on its way to another sweep does not count.
CREATE VIEW sweep_states AS
SELECT s.id,
       CASE WHEN t.unfinished + s.upcoming > 0 AND s.paused IS NOT NULL THEN 'paused'
            WHEN t.unfinished > 0 AND t.unfinished = t.queued THEN 'queued'
            WHEN t.unfinished + s.upcoming > 0 THEN 'running'
            WHEN s.is_cancelled THEN 'cancelled'
            WHEN (t.failed > 0 AND s.method <> 'logged') OR t.trained = 0 THEN 'failed'
            ELSE 'succeeded' END AS state,
       CASE WHEN t.unfinished + s.upcoming = 0 THEN t.changed_at END AS ended_at,
       CASE WHEN s.method = 'logged' AND n.archived_at < t.changed_at
            THEN NOT EXISTS (SELECT FROM jobs j JOIN runs r ON r.id = j.run
                             WHERE j.sweep = s.id AND r.heard_at > n.archived_at)
            ELSE coalesce(n.archived_at >= t.changed_at, false) END AS archived,
       coalesce(n.tags, '[]') AS tags, coalesce(n.note, '') AS note,
       coalesce(n.is_starred, false) AS starred
FROM sweeps s LEFT JOIN annotations n ON n.id = s.id, LATERAL (
  SELECT coalesce(sum(jobs) FILTER (WHERE state IN ('queued', 'running')), 0) AS unfinished,
         sum(jobs) FILTER (WHERE state = 'queued') AS queued,
         sum(jobs) FILTER (WHERE state = 'failed') AS failed,
         coalesce(sum(jobs) FILTER (WHERE state = 'succeeded' AND kind = 'train'), 0) AS trained,
         max(changed_at) AS changed_at
  FROM tallies WHERE sweep = s.id
) t;

-- A sweep's best config, by the rule that scheduler/report/standings.h has for a variant's: one
-- with fewer finished seeds cannot win by their luck. It reads one row, so lists can afford it.
CREATE FUNCTION best_of(of_sweep bigint) RETURNS SETOF standings LANGUAGE sql STABLE AS $$
  SELECT * FROM standings WHERE sweep = of_sweep AND tier = 0
  ORDER BY n DESC, merit DESC, job LIMIT 1
$$;

-- Sweeps as the API lists them. The time left is that of the jobs that are training, or until there
-- are any, of those that are encoding. It goes by the pace of the running ones and the last
-- hundred.
CREATE VIEW sweep_summaries AS
SELECT v.*, s.name, s.project, d.name AS dataset, s.objective, s.variants, s.encoders,
       s.warnings, s.priority, s.ranks, s.device, s.precision, s.submitted_at,
       s.method, s.upcoming, s.ending, s.max_parallel, s.paused,
       s.definition ->> 'description' AS description, s.definition ->> 'model' AS model,
       (SELECT name FROM users WHERE id = s.owner) AS owner,
       (SELECT jsonb_build_object('config', config, 'variant', variants -> 0, 'n', n,
                                  'mean', facts -> (s.objective ->> 'metric'))
        FROM best_of(s.id)) AS best,
       t.counts, t.phase, coalesce(t.done / nullif(t.planned, 0), 0) AS progress,
       t.pace * (t.planned - t.done) / nullif(t.running, 0) AS seconds_left
FROM sweeps s JOIN sweep_states v USING (id) LEFT JOIN datasets d ON d.id = s.dataset
LEFT JOIN LATERAL (
  WITH kinds AS (
    SELECT kind, sum(jobs) AS jobs, jsonb_object_agg(state, jobs) AS states,
           coalesce(sum(jobs) FILTER (WHERE state = 'queued'), 0) AS queued,
           coalesce(sum(jobs) FILTER (WHERE state = 'running'), 0) AS running
    FROM (SELECT kind, state, jobs FROM tallies WHERE sweep = s.id AND jobs > 0
          UNION ALL SELECT 'train', 'none', 0) counted GROUP BY kind
  ), phase AS (
    SELECT * FROM kinds
    ORDER BY kind = 'train' AND queued < jobs DESC, queued + running > 0 DESC, kind LIMIT 1
  )
  SELECT p.kind AS phase, p.running, recent.pace,
         p.jobs + CASE p.kind WHEN 'train' THEN s.upcoming ELSE 0 END AS planned,
         p.jobs - p.queued - p.running + coalesce(recent.under_way, 0) AS done,
         (SELECT jsonb_object_agg(kind, '{"queued": 0, "running": 0, "succeeded": 0, "pruned": 0,
                                          "diverged": 0, "failed": 0, "cancelled": 0}'
                   || (states - 'none') || jsonb_build_object('jobs', jobs)) FROM kinds) AS counts
  FROM phase p, LATERAL (
    SELECT sum(progress) FILTER (WHERE state = 'running') AS under_way,
           sum(seconds) / sum(progress) AS pace
    FROM job_summaries
    WHERE p.running > 0 AND NOT logged AND progress > 0 AND seconds IS NOT NULL AND id = ANY (ARRAY(
      SELECT id FROM jobs WHERE sweep = s.id AND state = 'running' AND kind = p.kind
      UNION ALL (SELECT id FROM jobs WHERE sweep = s.id AND state = 'succeeded' AND kind = p.kind
                 ORDER BY id DESC LIMIT 100)))
  ) recent
) t ON true;
