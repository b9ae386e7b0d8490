DROP FUNCTION IF EXISTS has_part, marked;

CREATE FUNCTION has_part(whole text, part text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN strpos(lower(whole), lower(part)) > 0;

-- The sweeps and jobs that have the filter's `tag`, and a star if it has `starred`.
CREATE FUNCTION marked(filter jsonb) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
  SELECT id FROM annotations
  WHERE (NOT filter ? 'tag' OR tags ? (filter ->> 'tag')) AND (NOT filter ? 'starred' OR is_starred)
$$;
