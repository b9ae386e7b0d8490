-- encoders: all that the scheduler holds.
SELECT to_jsonb(e) FROM encoders e ORDER BY name, added_at;

-- encoder_files: no row means that this revision has not been fetched.
SELECT files FROM encoders WHERE name = $1 AND revision = $2;

-- encoder_insert: a revision's files never change.
INSERT INTO encoders (name, revision, files, uploaded) VALUES ($1, $2, $3, false)
ON CONFLICT DO NOTHING;

-- encoder_upload: no row means that the name is taken by an upload of other files.
INSERT INTO encoders AS e (name, revision, files, uploaded) VALUES ($1, $2, $3, true)
ON CONFLICT (name) WHERE uploaded DO UPDATE SET files = $3 WHERE e.revision = excluded.revision
RETURNING to_jsonb(e);

-- stored_encoder: the revision $2, or else the upload of that name. No row means that there is
-- neither.
SELECT to_jsonb(e) FROM encoders e WHERE name = $1 AND (revision = $2 OR uploaded)
ORDER BY revision = $2 DESC LIMIT 1;
