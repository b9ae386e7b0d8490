-- report_accept: counts its $9 lines, and returns how many the attempt had before. No row means that
-- it is stored already, or that its attempt no longer counts.
WITH accepted AS (
  UPDATE shares SET reports = $4 WHERE job = $1 AND attempt = $2 AND worker = $3 AND reports < $4
  RETURNING job
)
UPDATE attempts a
SET progress = coalesce($5, progress), latest = coalesce($6, latest),
    meeting = coalesce($7, meeting), checkpoint = coalesce($8, checkpoint), lines = lines + $9,
    platform = coalesce($10, platform), reported_at = now()
FROM accepted WHERE a.job = accepted.job AND number = $2 AND ended_at IS NULL
RETURNING to_jsonb(lines - $9);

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

-- result_insert: before the job is ended with it. It names every build that has worked on the job.
INSERT INTO results (job, attempt, metrics, details, warnings, outputs, platform)
SELECT job, number, $3, $4, $5, $6, platform || jsonb_build_object('build', (
  SELECT string_agg(DISTINCT platform ->> 'build', ' and ') FROM attempts WHERE job = $1))
FROM attempts WHERE job = $1 AND number = $2 ON CONFLICT DO NOTHING;
