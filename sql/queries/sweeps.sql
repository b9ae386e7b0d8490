-- sweep_id: by id, or else the latest of that name; no row means that the user sees neither. Any
-- run can make a logged sweep of any name, so those come last, and last of all one with no dataset.
SELECT to_jsonb(id) FROM visible_sweeps($3) WHERE id = $1 OR name = $2
ORDER BY id IS NOT DISTINCT FROM $1 DESC, method = 'logged', dataset IS NULL, id DESC LIMIT 1;

-- sweep_names: for suggesting one.
SELECT to_jsonb(name) FROM visible_sweeps($1) GROUP BY name ORDER BY max(id) DESC LIMIT 1000;

-- sweeps: a page of those that a user sees, the latest first. The filter has the API's parameters.
SELECT (SELECT to_jsonb(s) FROM sweep_summaries s WHERE id = page.id) FROM (
  SELECT id FROM visible_sweeps($1) s JOIN sweep_states v USING (id)
  WHERE v.archived = ($2::jsonb ? 'archived')
    AND (NOT $2 ? 'active' OR (v.ended_at IS NULL) = ($2 ->> 'active')::boolean)
    AND (NOT $2 ? 'project' OR s.project = $2 ->> 'project')
    AND (NOT $2 ? 'dataset' OR s.dataset IN (SELECT id FROM datasets WHERE name = $2 ->> 'dataset'))
    AND (NOT $2 ? 'owner' OR s.owner IN (SELECT id FROM users WHERE name = $2 ->> 'owner'))
    AND (NOT $2 ?| '{tag, starred}' OR id IN (SELECT marked($2)))
    AND (NOT $2 ? 'q' OR has_part(
      concat_ws(' ', s.name, s.definition ->> 'description', v.note, v.tags), $2 ->> 'q'))
  ORDER BY id DESC LIMIT $3 OFFSET $4
) page ORDER BY id DESC;

-- sweep_brief: what decides who may change it, and how.
SELECT json_build_object('method', method, 'owner', (SELECT name FROM users WHERE id = s.owner))
FROM sweeps s WHERE id = $1;

-- sweep: with its file.
SELECT to_jsonb(s) || jsonb_build_object('definition', w.definition, 'file', w.file)
FROM sweep_summaries s JOIN sweeps w USING (id) WHERE id = $1;

-- largest_job: of a sweep's queued ones, by memory; no row means that none is queued.
SELECT to_jsonb(id) FROM jobs WHERE sweep = $1 AND state = 'queued'
ORDER BY (memory -> 'mib')::integer DESC, id LIMIT 1;
