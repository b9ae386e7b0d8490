-- upload_insert: pins the file.
INSERT INTO uploads (digest, uploader) VALUES ($1, $2);

-- uploads_unpin: takes the digests that something has come to refer to, and lifts one pin of each.
UPDATE uploads SET pinned_until = NULL WHERE id IN (
  SELECT min(id) FROM uploads WHERE pinned_until IS NOT NULL
    AND digest = ANY (ARRAY(SELECT jsonb_array_elements_text($1))) GROUP BY digest);

-- file_unpin: lifts all of its pins.
UPDATE uploads SET pinned_until = NULL WHERE digest = $1;

-- uploaded_by: no row means that this user has not sent that file.
SELECT to_jsonb(true) FROM uploads WHERE digest = $1 AND uploader = $2 LIMIT 1;

-- file_is_visible: no row means that it belongs to nothing that the user sees.
SELECT to_jsonb(true) WHERE EXISTS (
  SELECT FROM uploads WHERE digest = $1::text AND uploader = $2
  UNION ALL SELECT FROM encoders, jsonb_each_text(files) f WHERE f.value = $1
  UNION ALL SELECT FROM present_datasets
    WHERE $1 IN (digest, description -> 'vectors' ->> 'digest') AND sees($2, project)
  UNION ALL SELECT FROM visible_sweeps($2) s JOIN jobs j ON j.sweep = s.id
    JOIN results r ON r.id = j.result, jsonb_each_text(r.outputs) f WHERE f.value = $1);

-- checkpoints_forget: all but the last of each job that may still run. A failed one may for a week.
UPDATE attempts a SET checkpoint = NULL FROM jobs j
WHERE j.id = a.job AND a.checkpoint IS NOT NULL AND a.ended_at IS NOT NULL AND (
  j.state IN ('succeeded', 'pruned', 'diverged', 'cancelled')
  OR (j.state = 'failed' AND a.ended_at < now() - interval '7 days')
  OR EXISTS (SELECT FROM attempts b
             WHERE b.job = a.job AND b.number > a.number AND b.checkpoint IS NOT NULL));

-- sweeps_to_sift: those with a result that has been accepted since they were last looked at.
WITH sifted AS (
  UPDATE results r SET is_sifted = true FROM jobs j
  WHERE NOT r.is_sifted AND j.id = r.job AND j.result = r.id RETURNING j.sweep
)
SELECT json_build_object('id', id, 'objective', objective) FROM sweeps
WHERE id IN (SELECT sweep FROM sifted) AND NOT keeps_all_weights;

-- weights_forget: takes the jobs' ids, and spares the starred ones.
UPDATE results SET outputs = outputs - 'weights.safetensors'
WHERE job = ANY (ARRAY(SELECT jsonb_array_elements_text($1)::bigint))
  AND outputs ? 'weights.safetensors' AND job NOT IN (SELECT id FROM annotations WHERE is_starred);

-- files_forget: those that nothing refers to or pins.
WITH unneeded AS (
  SELECT digest::text FROM uploads
  EXCEPT SELECT digest FROM uploads WHERE pinned_until > now()
  EXCEPT SELECT digest FROM needed_files
), forgotten AS (
  DELETE FROM uploads WHERE digest IN (SELECT digest FROM unneeded)
)
SELECT to_jsonb(digest) FROM unneeded;
