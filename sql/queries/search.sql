-- searches_due: of the sweeps whose search is under way, all for $2, and otherwise those that are
-- out of time or have news. $1 is [{job, epochs}]: it has reported those, or started or ended.
SELECT to_jsonb(id) FROM sweeps s
WHERE strategy IS NOT NULL
  AND (upcoming > 0 OR EXISTS (SELECT FROM tallies
                               WHERE sweep = s.id AND state IN ('queued', 'running') AND jobs > 0))
  AND CASE WHEN $2 THEN true
           WHEN id IN (
             SELECT w.id FROM jsonb_to_recordset($1) AS cue (job bigint, epochs jsonb)
             JOIN sweeps w ON w.id = (SELECT sweep FROM jobs WHERE id = cue.job)
             WHERE cue.epochs IS NULL OR EXISTS (
               SELECT FROM jsonb_array_elements(w.strategy #> '{limits,halving,rungs}') rung
               WHERE rung BETWEEN cue.epochs -> 0 AND cue.epochs -> 1))
             THEN true
           WHEN strategy #>> '{limits,seconds}' IS NOT NULL
             THEN seconds_running(id) >= (strategy #> '{limits,seconds}')::float8 END;

-- search: no row means that the sweep has been deleted.
SELECT json_build_object(
  'version', version, 'name', s.name, 'file', file, 'encoders', encoders, 'strategy', strategy,
  'upcoming', upcoming, 'ending', ending, 'is_cancelled', is_cancelled,
  'seconds', seconds_running(s.id),
  'dataset', (SELECT description || jsonb_build_object('name', name, 'digest', digest)
              FROM present_datasets WHERE id = s.dataset))
FROM sweeps s WHERE id = $1;

-- search_trials: the configs, oldest first, with the metric $2 times the sign $3 at those of the
-- rungs $4 that are before their last epoch. Unless $5, only those that have begun, and without
-- their settings.
SELECT json_build_object(
  'model', model, 'variants', variants, 'settings', CASE WHEN $5 THEN settings ELSE '{}' END,
  'seeds', json_agg(json_build_object(
    'job', j.id, 'number', seed, 'state', state, 'is_waiting', state = 'queued' AND attempts = 0,
    'score', $3::float8 * (SELECT metrics -> $2::text FROM results WHERE id = j.result)::float8,
    'rungs', CASE WHEN attempts = 0 AND state <> 'succeeded' THEN '{}' ELSE ARRAY(
      SELECT max($3 * p.value)
      FROM jsonb_array_elements($4) AS rungs (rung) JOIN points p ON p.step <= rung::integer
      WHERE p.job = j.id AND p.name = $2 AND rung < j.settings -> 'epochs'
      GROUP BY rung HAVING max(step) = rung::integer ORDER BY rung) END) ORDER BY j.id))
FROM jobs j WHERE sweep = $1 AND kind = 'train'
GROUP BY config, model, variants, CASE WHEN $5 THEN settings ELSE '{}' END
HAVING $5 OR bool_or(attempts > 0 OR state = 'succeeded') ORDER BY min(j.id);

-- sweep_amend: takes the columns that change as JSON. No row means that it has been amended since
-- the version $2, or cancelled, or that its dataset is gone.
UPDATE sweeps s
SET (file, definition, variants, encoders, warnings, strategy, upcoming, ending) = (
      SELECT file, definition, variants, encoders, warnings, strategy, upcoming, ending
      FROM jsonb_populate_record(s, $3)),
    version = version + 1
WHERE id = $1 AND version = $2 AND NOT is_cancelled AND dataset IN (SELECT id FROM present_datasets)
RETURNING to_jsonb(id);
