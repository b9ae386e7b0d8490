-- sweep_by_key: no row means that the idempotency key is new.
SELECT json_build_object('id', id, 'is_same', definition = $2)
FROM sweeps WHERE idempotency_key = $1 AND owner = $3;

-- sweep_insert: takes the row as JSON; no row means that its dataset, of the digest $2, is gone.
INSERT INTO sweeps (name, project, dataset, definition, objective, variants, encoders, warnings,
                    priority, ranks, device, precision, owner, max_parallel, keeps_all_weights,
                    idempotency_key, file)
SELECT s.name, s.project, d.id, definition, objective, variants, encoders, warnings,
       priority, ranks, device, precision, s.owner, max_parallel, keeps_all_weights, idempotency_key,
       definition::text
FROM jsonb_populate_record(NULL::sweeps, $1::jsonb - 'dataset') s
JOIN present_datasets d ON d.name = $1 ->> 'dataset' AND d.digest = $2 RETURNING to_jsonb(id);

-- encode_jobs_insert: one for each encoding.
INSERT INTO jobs (sweep, kind, model, settings, config, seed, variants, inputs, memory, files)
SELECT $1, 'encode', '', e -> 'settings', e ->> 'digest', 0, '[]', e -> 'inputs', e -> 'memory',
       e ->> 'digest'
FROM jsonb_array_elements($2) WITH ORDINALITY AS encodings (e, position) ORDER BY position;

-- train_jobs_insert: seed by seed, so that a first whole table is ready early.
INSERT INTO jobs (sweep, kind, model, settings, config, seed, variants, inputs, memory, files, needs)
SELECT $1, 'train', c ->> 'model', c -> 'settings', c ->> 'digest', s.seed::bigint,
       c -> 'variants', c -> 'inputs', c -> 'memory', coalesce(c ->> 'encoding', c ->> 'inputs'),
       (SELECT id FROM jobs WHERE sweep = $1 AND config = c ->> 'encoding' AND seed = 0)
FROM jsonb_array_elements($2) WITH ORDINALITY AS configs (c, position),
     jsonb_array_elements_text($3) WITH ORDINALITY AS s (seed, position)
ORDER BY s.position, configs.position;

-- encoder_files: no row means that this revision has not been fetched.
SELECT files FROM encoders WHERE name = $1 AND revision = $2;

-- encoder_insert: a revision's files never change.
INSERT INTO encoders (name, revision, files, uploaded) VALUES ($1, $2, $3, false)
ON CONFLICT DO NOTHING;

-- encoder_upload: no row means that the name is taken by an upload of other files.
INSERT INTO encoders AS e (name, revision, files, uploaded) VALUES ($1, $2, $3, true)
ON CONFLICT (name) WHERE uploaded DO UPDATE SET files = $3 WHERE e.revision = excluded.revision
RETURNING to_jsonb(e);

-- uploaded_encoder: no row means that none has that name.
SELECT to_jsonb(e) FROM encoders e WHERE name = $1 AND uploaded;
