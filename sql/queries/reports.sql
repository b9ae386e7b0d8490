-- report_accept: no row means that it is stored already, or that its attempt no longer counts.
UPDATE attempts SET reports = $4, progress = coalesce($5, progress), latest = coalesce($6, latest)
WHERE job = $1 AND number = $2 AND worker = $3 AND ended_at IS NULL AND reports < $4
RETURNING to_jsonb(job);

-- points_insert: takes [{step, metrics}].
INSERT INTO points (job, attempt, step, name, value)
SELECT $1, $2, p.step, m.key, m.value::float8
FROM jsonb_to_recordset($3) AS p (step integer, metrics jsonb), jsonb_each_text(p.metrics) m
ON CONFLICT DO NOTHING;

-- log_lines_insert: numbers them from $3 + 1.
INSERT INTO log_lines (job, attempt, number, line)
SELECT $1, $2, $3 + position, line
FROM jsonb_array_elements_text($4) WITH ORDINALITY AS lines (line, position)
ON CONFLICT DO NOTHING;

-- result_insert: before the job is ended with it.
INSERT INTO results (job, attempt, metrics, details, warnings, outputs)
VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING;
