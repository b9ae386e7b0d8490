DROP FUNCTION IF EXISTS matching_standings, curve_of;

-- Those of the filter's one `sweep`, or else of its `sweeps`, that pass the rest of it. It has the
-- API's parameters, with `where` as a JSON path.
CREATE FUNCTION matching_standings(filter jsonb) RETURNS SETOF standings LANGUAGE sql STABLE AS $$
  SELECT * FROM standings
  WHERE CASE WHEN filter ? 'sweep' THEN sweep = (filter -> 'sweep')::bigint
             ELSE sweep = ANY (translate(filter ->> 'sweeps', '[]', '{}')::bigint[]) END
    AND (NOT filter ? 'variant' OR variants ? (filter ->> 'variant'))
    AND (NOT filter ? 'model' OR model = filter ->> 'model')
    AND (NOT filter ? 'state' OR state = filter ->> 'state')
    AND (NOT filter ? 'where' OR facts @@ (filter ->> 'where')::jsonpath)
    AND (NOT filter ? 'q' OR has_part(concat(model, ' ', variants), filter ->> 'q')
         OR (filter ? 'sweeps'
             AND sweep IN (SELECT id FROM sweeps WHERE has_part(name, filter ->> 'q'))))
    AND (NOT filter ?| '{tag, starred}'
         OR (sweep, config) IN (SELECT sweep, config FROM marked(filter) id JOIN jobs USING (id))
         OR (filter ? 'sweeps' AND sweep IN (SELECT marked(filter))))
$$;

-- A metric by step across some jobs, from each one's latest attempt. Past `most` points it keeps
-- its ends, and the lowest and the highest of each stretch, so that no spike is lost.
CREATE FUNCTION curve_of(of_jobs bigint[], metric text, most integer)
RETURNS TABLE (step bigint, mean float8, min float8, max float8, n bigint) LANGUAGE sql STABLE AS $$
  WITH latest AS (
    SELECT DISTINCT ON (job, step) step, value FROM points
    WHERE job = ANY (of_jobs) AND name = metric
    ORDER BY job DESC, step DESC, attempt DESC, time DESC
  ), steps AS (
    SELECT step, avg(value) AS mean, min(value), max(value), count(*) AS n FROM latest GROUP BY step
  ), stretches AS (
    SELECT *, ntile(most / 2 - 1) OVER (ORDER BY step) AS stretch FROM steps
  )
  SELECT * FROM steps WHERE (SELECT count(*) FROM steps) <= most OR step IN (
    SELECT unnest(ARRAY[min(step), max(step)]) FROM steps
    UNION ALL (SELECT DISTINCT ON (stretch) step FROM stretches ORDER BY stretch, min, step)
    UNION ALL (SELECT DISTINCT ON (stretch) step FROM stretches ORDER BY stretch, max DESC, step))
$$;
