-- reports_accept: takes an object of reports by job. Returns [job, how many lines its attempt had
-- before] for each, unless it is stored already or its attempt no longer counts.
WITH accepted AS (
  UPDATE shares SET reports = ($1::jsonb #> ARRAY[job::text, 'sequence'])::bigint
  WHERE job = ANY (ARRAY(SELECT jsonb_object_keys($1)::bigint))
    AND attempt = ($1 #> ARRAY[job::text, 'attempt'])::integer
    AND worker = ($1 #> ARRAY[job::text, 'worker'])::bigint
    AND reports < ($1 #> ARRAY[job::text, 'sequence'])::bigint
  RETURNING job
)
UPDATE attempts a
SET (progress, latest, meeting, checkpoint, lines, platform, reported_at) = (
  SELECT coalesce(r.progress, a.progress), coalesce(r.latest, a.latest),
         coalesce(r.meeting, a.meeting), coalesce(r.checkpoint, a.checkpoint), a.lines + r.lines,
         coalesce(r.platform, a.platform), now()
  FROM jsonb_to_record($1 -> a.job::text)
    AS r (progress float8, latest jsonb, meeting jsonb, checkpoint text, lines bigint,
          platform jsonb))
WHERE job = ANY (ARRAY(TABLE accepted)) AND ended_at IS NULL
  AND number = ($1 #> ARRAY[job::text, 'attempt'])::integer
RETURNING json_build_array(job, lines - ($1 #> ARRAY[job::text, 'lines'])::bigint);

-- log_lines_insert: numbers each attempt's from `earlier` + 1.
INSERT INTO log_lines (job, attempt, number, line)
SELECT job, attempt, earlier + position, line
FROM jsonb_to_recordset($1) AS logs (job bigint, attempt integer, earlier bigint, lines jsonb),
     jsonb_array_elements_text(lines) WITH ORDINALITY AS numbered (line, position)
ON CONFLICT DO NOTHING;

-- results_insert: before their jobs are ended with them. Each names every build that has worked on
-- its job.
INSERT INTO results (job, attempt, metrics, details, warnings, outputs, platform)
SELECT job, attempt, metrics, coalesce(details, '{}'), warnings, outputs, (
  SELECT (array_agg(platform) FILTER (WHERE number = r.attempt))[1]
         || jsonb_build_object('build', string_agg(DISTINCT platform ->> 'build', ' and '))
  FROM attempts WHERE job = r.job)
FROM jsonb_to_recordset($1)
  AS r (job bigint, attempt integer, metrics jsonb, details jsonb, warnings jsonb, outputs jsonb)
ON CONFLICT DO NOTHING;
