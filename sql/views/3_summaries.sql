DROP VIEW IF EXISTS job_summaries, sweep_summaries CASCADE;
DROP FUNCTION IF EXISTS workers_of CASCADE;

CREATE FUNCTION workers_of(job bigint, attempt integer) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT string_agg(w.name, ', ' ORDER BY s.placement -> 'first_rank')
        FROM shares s JOIN workers w ON w.id = s.worker
        WHERE s.job = workers_of.job AND s.attempt = workers_of.attempt);

-- Jobs as the API lists them.
CREATE VIEW job_summaries AS
SELECT j.id, j.sweep, j.kind, j.state, j.reason, j.attempts, j.settings, j.variants,
       j.config, j.reused_from,
       j.memory -> 'mib' AS memory_mib,
       j.variants ->> 0 AS variant,
       nullif(j.model, '') AS model,
       CASE WHEN j.kind = 'train' THEN j.seed END AS seed,
       coalesce(r.metrics, a.latest, '{}') AS metrics,
       coalesce(r.warnings, '[]') AS warnings,
       CASE j.state WHEN 'queued' THEN 0 WHEN 'running' THEN a.progress ELSE 1 END AS progress,
       extract(epoch FROM coalesce(a.ended_at, now()) - a.started_at)::float8 AS seconds,
       workers_of(a.job, a.number) AS worker
FROM jobs j
LEFT JOIN results r ON r.id = j.result
LEFT JOIN attempts a ON a.job = j.id AND a.number = j.attempts AND j.state <> 'queued';

-- Sweeps as the API lists them. The time left is that of the jobs that are training, or until there
-- are any, of those that are encoding.
CREATE VIEW sweep_summaries AS
SELECT s.id, s.name, s.project, d.name AS dataset, s.objective, s.variants, s.encoders,
       s.warnings, s.priority, s.ranks, s.device, s.precision, s.submitted_at, t.counts,
       s.method, s.upcoming, s.ending,
       s.max_parallel, s.paused, (SELECT name FROM users WHERE id = s.owner) AS owner,
       CASE WHEN t.unfinished + s.upcoming > 0 AND s.paused IS NOT NULL THEN 'paused'
            WHEN t.unfinished > 0 AND t.unfinished = t.queued THEN 'queued'
            WHEN t.unfinished + s.upcoming > 0 THEN 'running'
            WHEN s.is_cancelled THEN 'cancelled'
            WHEN t.failed > 0 OR t.trained = 0 THEN 'failed'
            ELSE 'succeeded' END AS state,
       t.phase, t.progress, t.seconds_left
FROM sweeps s JOIN datasets d ON d.id = s.dataset, LATERAL (
  WITH kinds AS (
    SELECT kind, count(*) AS jobs,
           count(*) FILTER (WHERE state = 'queued') AS queued,
           count(*) FILTER (WHERE state = 'running') AS running,
           count(*) FILTER (WHERE state = 'succeeded') AS succeeded,
           count(*) FILTER (WHERE state = 'pruned') AS pruned,
           count(*) FILTER (WHERE state = 'diverged') AS diverged,
           count(*) FILTER (WHERE state = 'failed') AS failed,
           count(*) FILTER (WHERE state = 'cancelled') AS cancelled,
           sum(progress) AS done,
           sum(seconds) FILTER (WHERE state IN ('running', 'succeeded') AND progress > 0)
             / sum(progress) FILTER (WHERE state IN ('running', 'succeeded') AND progress > 0
                                       AND seconds IS NOT NULL) AS pace
    FROM job_summaries WHERE sweep = s.id GROUP BY kind
  ), phase AS (
    SELECT *, jobs + CASE kind WHEN 'train' THEN s.upcoming ELSE 0 END AS planned FROM kinds
    ORDER BY kind = 'train' AND queued < jobs DESC, queued + running > 0 DESC, kind LIMIT 1
  )
  SELECT sum(k.queued) AS queued, sum(k.queued + k.running) AS unfinished,
         sum(k.failed) AS failed,
         sum(k.succeeded) FILTER (WHERE k.kind = 'train') AS trained,
         jsonb_object_agg(k.kind, to_jsonb(k) - 'kind' - 'done' - 'pace') AS counts,
         p.kind AS phase, p.done / p.planned AS progress,
         p.pace * (p.planned - p.done) / nullif(p.running, 0) AS seconds_left
  FROM kinds k, phase p GROUP BY p.kind, p.done, p.planned, p.pace, p.running
) t;
