-- starred_job: the sweep's first; no row means that it has none.
SELECT to_jsonb(j.id) FROM annotations n JOIN jobs j ON j.id = n.job
WHERE n.is_starred AND j.sweep = $1 ORDER BY j.id LIMIT 1;

-- logging_hold_off: if the sweep is a logged one, waits for the writes to its owner's runs, and
-- keeps out more until the transaction ends. Locking its runs would miss those that are joining it.
SELECT to_jsonb(true) FROM sweeps, pg_advisory_xact_lock(hashtext('logging'), hashint8(owner))
WHERE id = $1 AND method = 'logged';

-- streams_delete: the curves and logs of the jobs with these ids.
WITH own AS (SELECT jsonb_array_elements_text($1)::bigint),
     curves AS (DELETE FROM points WHERE job IN (TABLE own)),
     outlines AS (DELETE FROM stretches WHERE job IN (TABLE own)),
     wild AS (DELETE FROM wild_points WHERE job IN (TABLE own))
DELETE FROM log_lines WHERE job IN (TABLE own);

-- results_bequeath: each of the sweep's that another sweep uses passes to the first job that does.
UPDATE results r SET job = heirs.job, attempt = NULL FROM (
  SELECT j.result, min(j.id) AS job
  FROM jobs made JOIN results r ON r.job = made.id JOIN jobs j ON j.result = r.id
  WHERE made.sweep = $1 AND j.sweep <> $1 GROUP BY j.result
) heirs WHERE r.id = heirs.result;

-- sweep_delete: returns the ids of its jobs and its deleted runs. It is one statement, since jobs,
-- attempts and results refer to each other in a ring.
WITH own AS (DELETE FROM jobs WHERE sweep = $1 RETURNING id),
     its_results AS (DELETE FROM results WHERE job IN (TABLE own)),
     its_shares AS (DELETE FROM shares WHERE job IN (TABLE own)),
     its_attempts AS (DELETE FROM attempts WHERE job IN (TABLE own)),
     its_artifacts AS (DELETE FROM artifacts WHERE run IN (TABLE own)),
     its_runs AS (DELETE FROM runs WHERE id IN (TABLE own)),
     deleted_runs AS (DELETE FROM runs WHERE deleted_from = $1 RETURNING id),
     itself AS (DELETE FROM sweeps WHERE id = $1)
SELECT to_jsonb(id) FROM (TABLE own UNION ALL TABLE deleted_runs) gone;
