-- epoch_raise: waits for a decision that is still being committed.
UPDATE scheduler SET epoch = epoch + 1 RETURNING to_jsonb(epoch);

-- epoch_hold: no row means that another scheduler has loaded since.
SELECT to_jsonb(epoch) FROM scheduler WHERE epoch = $1 FOR SHARE;

-- attempts_hold: before open attempts or their shares are changed, which two transactions might
-- otherwise lock in opposite orders.
SELECT to_jsonb(true) FROM pg_advisory_xact_lock(hashtext('attempts'));

-- load_sweeps: of those with a job that has not ended, one, or all for NULL.
SELECT json_build_object(
  'id', id, 'priority', priority, 'ranks', ranks, 'device', device, 'precision', precision,
  'owner', owner, 'max_parallel', max_parallel, 'paused', paused, 'has_succeeded', EXISTS (
    SELECT FROM tallies WHERE (sweep, kind, state) = (s.id, 'train', 'succeeded') AND jobs > 0))
FROM sweeps s WHERE (id = $1 OR $1 IS NULL)
  AND method <> 'logged'
  AND id IN (SELECT sweep FROM tallies WHERE state IN ('queued', 'running') AND jobs > 0);

-- load_jobs: of those that have not ended, the ones with the ids $1, or all for NULL. A twin was
-- made by the build $2. For each kind of hardware it is one that still has its weights, if any has.
SELECT json_build_object(
  'id', j.id, 'sweep', j.sweep, 'attempts', j.attempts, 'memory', j.memory, 'files', j.files,
  'setbacks', j.setbacks, 'needs', CASE WHEN e.state <> 'succeeded' THEN e.id END,
  'encodes', CASE WHEN j.kind = 'encode' THEN j.config END,
  'twins', CASE WHEN j.kind = 'encode' OR NOT s.reuses THEN '{}' ELSE ARRAY(
    SELECT DISTINCT ON (w.device, w.precision)
           json_build_object('job', t.id, 'device', w.device, 'precision', w.precision)
    FROM jobs t JOIN sweeps w ON w.id = t.sweep JOIN results r ON r.id = t.result
    WHERE t.state = 'succeeded' AND (t.config, t.seed, t.files) = (j.config, j.seed, j.files)
      AND (w.objective, w.ranks) = (s.objective, s.ranks) AND r.platform ->> 'build' = $2
      AND (r.outputs ? 'weights.safetensors' OR NOT s.keeps_all_weights)
      AND sees(s.owner, w.project)
      AND NOT EXISTS (SELECT FROM jobs
                      WHERE sweep = w.id AND config = t.config AND state = 'pruned')
    ORDER BY w.device, w.precision, r.outputs ? 'weights.safetensors' DESC, t.id) END)
FROM jobs j JOIN sweeps s ON s.id = j.sweep LEFT JOIN jobs e ON e.id = j.needs
WHERE j.state IN ('queued', 'running') AND NOT j.is_logged
  AND ($1::jsonb IS NULL OR j.id IN (SELECT jsonb_array_elements_text($1)::bigint))
ORDER BY j.id;

-- load_workers: of all that have ever joined, one, or all for NULL.
SELECT json_build_object(
  'id', id, 'incarnation', incarnation, 'capacity', capacity, 'is_drained', is_drained,
  'files', ARRAY(SELECT DISTINCT (SELECT files FROM jobs WHERE id = job) FROM (
    SELECT job FROM shares WHERE worker = w.id ORDER BY job DESC LIMIT 10) lately))
FROM workers w WHERE id = $1 OR $1 IS NULL;

-- load_running: the shares of the open attempts.
SELECT json_build_object('worker', s.worker, 'placement', s.placement)
FROM attempts a JOIN shares s ON (s.job, s.attempt) = (a.job, a.number) WHERE a.ended_at IS NULL;

-- load_features: the first job that made each set.
SELECT json_build_object('job', min(j.id),
                         'key', json_build_object('digest', j.config, 'precision', s.precision))
FROM features f JOIN jobs j USING (result) JOIN sweeps s ON s.id = j.sweep
GROUP BY j.config, s.precision;

-- worker_join: no row means that a later incarnation has joined, or this one with other slots.
INSERT INTO workers AS w (public_key, name, incarnation, capacity, token, is_temporary)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (public_key) DO UPDATE SET name = $2, incarnation = $3, capacity = $4, token = $5,
  is_temporary = $6
WHERE w.incarnation < $3 OR (w.incarnation = $3 AND w.capacity = $4) RETURNING to_jsonb(id);

-- sweep_pin: no row means that it was pinned otherwise.
UPDATE sweeps SET device = $2, precision = $3
WHERE id = $1 AND coalesce(device, $2) = $2 AND coalesce(precision, $3) = $3
RETURNING to_jsonb(id);

-- sweep_pause: NULL resumes it.
UPDATE sweeps SET paused = $2 WHERE id = $1 RETURNING to_jsonb(id);

-- sweep_cancel: unless it has ended.
UPDATE sweeps SET is_cancelled = true, upcoming = 0
WHERE id = $1 AND (
  upcoming > 0 OR EXISTS (SELECT FROM jobs WHERE sweep = $1 AND state IN ('queued', 'running')));

-- worker_drain: or undoes that.
UPDATE workers SET is_drained = $2 WHERE id = $1 RETURNING to_jsonb(id);

-- jobs_retry: a row for each failed job that can run again, with its dataset and its features.
UPDATE jobs j SET state = 'queued', reason = NULL, setbacks = DEFAULT
WHERE j.sweep = $1 AND j.state = 'failed' AND NOT j.is_logged
  AND EXISTS (SELECT FROM sweeps s JOIN present_datasets d ON d.id = s.dataset WHERE s.id = $1)
  AND NOT EXISTS (SELECT FROM jobs e WHERE e.id = j.needs AND e.state IN ('diverged', 'cancelled'))
RETURNING to_jsonb(j.id);

-- attempts_start: takes an object of shares by job; a row for each job that was queued for that
-- attempt.
WITH started AS (
  UPDATE jobs SET state = 'running', attempts = attempts + 1
  WHERE id = ANY (ARRAY(SELECT jsonb_object_keys($1)::bigint)) AND state = 'queued'
    AND attempts + 1 = ($1 #> ARRAY[id::text, '0', 'placement', 'attempt', 'number'])::integer
  RETURNING id, attempts
), opened AS (
  INSERT INTO attempts (job, number) TABLE started RETURNING job, number
), shared AS (
  INSERT INTO shares (job, attempt, worker, placement)
  SELECT job, number, (s -> 'worker')::bigint, s -> 'placement'
  FROM opened, jsonb_array_elements($1 -> job::text) s
)
SELECT to_jsonb(job) FROM opened;

-- share_vacate: no row means that the worker had no part in the attempt.
UPDATE shares SET placement = placement || '{"slots": [], "memory_mib": 0}'
WHERE (job, attempt, worker) = ($1, $2, $3) RETURNING to_jsonb(job);

-- job_requeue: no row means that the attempt had ended.
WITH lost AS (
  UPDATE attempts SET ended_at = now(), reason = $3
  WHERE job = $1 AND number = $2 AND ended_at IS NULL RETURNING job
)
UPDATE jobs SET state = 'queued', setbacks = $4 FROM lost WHERE id = lost.job
RETURNING to_jsonb(id);

-- jobs_end: a row for each job that had not ended before.
WITH ended AS (
  UPDATE jobs j SET state = $2, reason = nullif($3, ''), result = (
    SELECT r.id FROM results r WHERE r.job = j.id AND r.attempt = j.attempts AND $2 = 'succeeded')
  WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint))
    AND state IN ('queued', 'running')
  RETURNING id, attempts
), closed AS (
  UPDATE attempts SET ended_at = now(), reason = nullif($3, '')
  WHERE job = ANY (ARRAY(SELECT id FROM ended WHERE attempts > 0)) AND ended_at IS NULL
)
SELECT to_jsonb(id) FROM ended;

-- job_reuse_features: no row means that the job was not queued.
UPDATE jobs j
SET state = 'succeeded', result = made.result, reason = 'reused the features of job ' || made.id
FROM jobs made WHERE j.id = $1 AND made.id = $2 AND j.state = 'queued' RETURNING to_jsonb(j.id);

-- jobs_reuse: takes [{job, from}]; a row for each of them that was queued.
WITH reuses AS (
  SELECT x.job, coalesce(made.reused_from, made.id) AS origin, made.id AS source, r.metrics,
         r.details, r.warnings, r.outputs, r.platform
  FROM jsonb_to_recordset($1) AS x (job bigint, "from" bigint)
  JOIN jobs made ON made.id = x."from" JOIN results r ON r.id = made.result
  FOR SHARE OF r  -- So that clean-up does not take the weights meanwhile.
), curves AS (
  INSERT INTO points (job, name, step, attempt, value)
  SELECT DISTINCT ON (x.job, name, step) x.job, name, step, 0, value
  FROM reuses x JOIN points p ON p.job = x.source ORDER BY x.job, name, step, attempt DESC
), copies AS (
  INSERT INTO results (job, metrics, details, warnings, outputs, platform)
  SELECT job, metrics, details, warnings, outputs, platform FROM reuses RETURNING id, job
)
UPDATE jobs j
SET state = 'succeeded', result = copies.id, reused_from = x.origin,
    reason = 'reused the result of job ' || x.origin
FROM copies JOIN reuses x USING (job) WHERE j.id = copies.job AND j.state = 'queued'
RETURNING to_jsonb(j.id);
