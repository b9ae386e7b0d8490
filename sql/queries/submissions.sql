-- key_hold: waits for a submit of the user $2 that is under way with the same idempotency key.
SELECT to_jsonb(true) FROM pg_advisory_xact_lock(hashtext('keys'), hashtext($2::text || ' ' || $1));

-- sweep_by_key: no row means that the idempotency key is new.
SELECT json_build_object('id', id, 'is_same', fingerprint = md5($2::jsonb::text))
FROM sweeps WHERE idempotency_key = $1 AND owner = $3;

-- sweep_insert: takes the row as JSON; no row means that its dataset, of the digest $2, is gone.
INSERT INTO sweeps (name, project, dataset, file, definition, fingerprint, objective, variants,
                    encoders, warnings, method, strategy, upcoming, priority, ranks, device,
                    precision, owner, max_parallel, keeps_all_weights, reuses, idempotency_key)
SELECT s.name, s.project, d.id, file, definition, md5(definition::text), objective, variants,
       encoders, warnings, method, strategy, upcoming, priority, ranks, device,
       precision, s.owner, max_parallel, keeps_all_weights, reuses, idempotency_key
FROM jsonb_populate_record(NULL::sweeps, $1::jsonb - 'dataset') s
JOIN present_datasets d ON d.name = $1 ->> 'dataset' AND d.digest = $2 RETURNING to_jsonb(id);

-- encode_jobs_insert: a row for each encoding that the sweep lacked, or had cancelled.
INSERT INTO jobs AS j (sweep, kind, model, settings, config, seed, variants, inputs, memory, files)
SELECT $1, 'encode', '', e -> 'settings', e ->> 'digest', 0, '[]', e -> 'inputs', e -> 'memory',
       e ->> 'digest'
FROM jsonb_array_elements($2) WITH ORDINALITY AS encodings (e, position) ORDER BY position
ON CONFLICT ON CONSTRAINT one_job_for_a_config_and_seed
DO UPDATE SET state = 'queued', reason = NULL WHERE j.state = 'cancelled' RETURNING to_jsonb(id);

-- train_jobs_insert: takes the configs, [{config, seed}] and the encodings; a row for each job that
-- the sweep lacked, or had cancelled. One whose features could not be made fails at once.
WITH encodings AS MATERIALIZED (
  SELECT id, config, state FROM jobs WHERE sweep = $1 AND config = ANY (ARRAY(
    SELECT e ->> 'digest' FROM jsonb_array_elements($4) e)) AND kind = 'encode'
)
INSERT INTO jobs AS j (sweep, kind, model, settings, config, seed, variants, inputs, memory, files,
                       needs, state, reason)
SELECT $1, 'train', model, settings, digest, seed, variants, inputs, memory,
       coalesce(encoding, inputs::text), e.id,
       CASE WHEN e.state IN ('failed', 'diverged') THEN 'failed' ELSE 'queued' END,
       CASE WHEN e.state IN ('failed', 'diverged')
            THEN format('its encode job, %s, did not succeed', e.id) END
FROM ROWS FROM (json_to_recordset($3) AS (config bigint, seed bigint))
       WITH ORDINALITY AS t (config, seed, position)
JOIN ROWS FROM (json_to_recordset($2) AS (digest text, model text, settings jsonb, variants jsonb,
                                          inputs jsonb, memory jsonb, encoding text))
       WITH ORDINALITY AS c (digest, model, settings, variants, inputs, memory, encoding, number)
  ON number = t.config + 1
LEFT JOIN encodings e ON e.config = encoding ORDER BY position
ON CONFLICT ON CONSTRAINT one_job_for_a_config_and_seed
DO UPDATE SET state = excluded.state, reason = excluded.reason WHERE j.state = 'cancelled'
RETURNING to_jsonb(id);

-- jobs_join_variants: takes configs of several variants, whose jobs so far get them all.
WITH shared AS MATERIALIZED (
  SELECT jsonb_object_agg(c ->> 'digest', c -> 'variants') AS by_config
  FROM jsonb_array_elements($2) c
)
UPDATE jobs SET variants = (SELECT by_config FROM shared) -> config
WHERE sweep = $1 AND (SELECT by_config FROM shared) IS NOT NULL
  AND variants <> (SELECT by_config FROM shared) -> config;
