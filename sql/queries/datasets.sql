-- datasets: of those that a user sees, the one of that name, or all for NULL.
SELECT description || jsonb_build_object('name', d.name, 'digest', digest, 'added_at', added_at,
                                         'owner', u.name, 'project', project)
FROM present_datasets d JOIN users u ON u.id = d.owner
WHERE (d.name = $1 OR $1 IS NULL) AND sees($2, project) ORDER BY d.name;

-- dataset_insert: no row means that the name is taken by other data, or in another project.
INSERT INTO datasets AS d (name, digest, description, owner, project) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (name) WHERE removed_at IS NULL DO UPDATE SET description = $3
WHERE d.digest = excluded.digest AND d.project IS NOT DISTINCT FROM excluded.project
RETURNING to_jsonb(id);

-- dataset_sweeps: those on it that a user sees.
SELECT json_build_object('id', s.id, 'name', w.name, 'state', s.state)
FROM present_datasets d JOIN visible_sweeps($2) w ON w.dataset = d.id
JOIN sweep_states s ON s.id = w.id
WHERE d.name = $1 ORDER BY s.id;

-- dataset_unfinished_sweep: no row means that all on it have ended.
SELECT to_jsonb(s.id)
FROM present_datasets d JOIN sweeps s ON s.dataset = d.id JOIN sweep_states v ON v.id = s.id
WHERE d.name = $1 AND v.ended_at IS NULL AND s.method <> 'logged' LIMIT 1;

-- dataset_own_files: its stored form, its vectors and its features, less those that another
-- dataset has too, or a run as an artifact.
SELECT to_jsonb(file) FROM (
  SELECT name, digest::text AS file FROM present_datasets
  UNION SELECT name, description -> 'vectors' ->> 'digest' FROM present_datasets
  UNION SELECT d.name, f.file FROM present_datasets d JOIN features f ON f.dataset = d.digest
) uses WHERE file IS NOT NULL AND NOT EXISTS (SELECT FROM artifacts WHERE digest = file)
GROUP BY file HAVING every(name = $1);

-- features_forget: those made from it, unless the same data is there under another name.
UPDATE results SET outputs = outputs - 'features.safetensors' WHERE id IN (
  SELECT result FROM features WHERE dataset IN (
    SELECT digest FROM present_datasets GROUP BY digest HAVING every(name = $1)));

-- dataset_remove: frees its name.
UPDATE present_datasets SET removed_at = now() WHERE name = $1;
