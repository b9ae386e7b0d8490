DROP FUNCTION IF EXISTS matching_standings;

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
