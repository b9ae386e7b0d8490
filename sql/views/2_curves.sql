DROP FUNCTION IF EXISTS listed_curves, curve_names, latest_points, summed_up_to, outline_of,
                        curve_of CASCADE;

-- The curves of a batch of points. Each has a range of the batch's arrays, and one of steps.
CREATE FUNCTION listed_curves(curves jsonb) RETURNS TABLE (
  job bigint, attempt integer, name text, first_index integer, last_index integer,
  first_step bigint, last_step bigint) LANGUAGE sql IMMUTABLE AS $$
  SELECT (c -> 0)::bigint, (c -> 1)::integer, c ->> 2, (c -> 3)::integer, (c -> 4)::integer,
         (c -> 5)::bigint, (c -> 6)::bigint
  FROM jsonb_array_elements(curves) c OFFSET 0
$$;

-- It leaps from each to the next, and so reads one point of each.
CREATE FUNCTION curve_names(of_job bigint) RETURNS SETOF text LANGUAGE sql STABLE AS $$
  WITH RECURSIVE names (name) AS (
    (SELECT name FROM points WHERE job = of_job ORDER BY name LIMIT 1)
    UNION ALL SELECT (SELECT p.name FROM points p WHERE job = of_job AND p.name > names.name
                      ORDER BY p.name LIMIT 1)
    FROM names WHERE name IS NOT NULL
  )
  SELECT name FROM names WHERE name IS NOT NULL
$$;

-- The value that counts at each step in a range, the last step first.
CREATE FUNCTION latest_points(of_job bigint, metric text, after bigint, up_to bigint)
RETURNS TABLE (step bigint, value float8) LANGUAGE sql STABLE AS $$
  SELECT DISTINCT ON (step) step, value FROM points
  WHERE job = of_job AND name = metric AND step > after AND step <= up_to
  ORDER BY step DESC, attempt DESC, time DESC, value DESC
$$;

-- Where a curve's stretches end, as one row.
CREATE FUNCTION summed_up_to(of_job bigint, metric text) RETURNS SETOF bigint
LANGUAGE sql STABLE AS $$
  SELECT coalesce((SELECT last_step FROM stretches WHERE job = of_job AND name = metric
                   ORDER BY last_step DESC LIMIT 1), '-9223372036854775808') OFFSET 0
$$;

-- A curve in pieces, with the extremes of each. They are its stretches if it has enough steps in
-- them to draw `most` points from, and elsewhere single steps.
CREATE FUNCTION outline_of(of_job bigint, metric text, most integer)
RETURNS TABLE (steps integer, low_step bigint, low float8, high_step bigint, high float8)
LANGUAGE sql STABLE AS $$
  WITH own AS MATERIALIZED (
    SELECT after_step, last_step, steps, low_step, low, high_step, high, is_outdated
    FROM stretches WHERE job = of_job AND name = metric ORDER BY last_step
  ), used AS MATERIALIZED (
    SELECT max(last_step) AS up_to, bool_or(is_outdated) AS has_gaps FROM own
    HAVING sum(steps) >= 25 * most
  ), gaps AS (
    SELECT after_step, last_step FROM own WHERE is_outdated AND (SELECT has_gaps FROM used)
    UNION ALL SELECT coalesce((SELECT up_to FROM used), '-9223372036854775808'), 9223372036854775807
  )
  SELECT steps, low_step, low, high_step, high FROM own
  WHERE NOT is_outdated AND EXISTS (TABLE used)
  UNION ALL SELECT 1, step, value, step, value
  FROM gaps, latest_points(of_job, metric, after_step, last_step)
$$;

-- A metric by step across some jobs, from each one's latest attempt. Past `most` points it keeps
-- its ends, and the lowest and the highest of each part, so that no spike is lost.
CREATE FUNCTION curve_of(of_jobs bigint[], metric text, most integer)
RETURNS TABLE (step bigint, mean float8, min float8, max float8, n bigint) LANGUAGE sql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
  WITH pieces AS MATERIALIZED (
    SELECT o.* FROM unnest(of_jobs) job, outline_of(job, metric, most) o
  ), ends AS (
    SELECT min((SELECT min(step) FROM points WHERE job = id AND name = metric)) AS first,
           max((SELECT max(step) FROM points WHERE job = id AND name = metric)) AS last
    FROM unnest(of_jobs) id
  ), whole AS (
    -- Of more pieces than this, too many have different steps.
    SELECT unnest(ARRAY[low_step, high_step]) AS step
    FROM (TABLE pieces LIMIT most * cardinality(of_jobs) + 1) few
    UNION SELECT unnest(ARRAY[first, last]) FROM ends
  ), thinned AS (
    SELECT unnest(ARRAY[(array_agg(low_step ORDER BY low, low_step))[1],
                        (array_agg(high_step ORDER BY high DESC, high_step))[1]]) AS step
    FROM (SELECT *, sum(steps) OVER (ORDER BY low_step ROWS UNBOUNDED PRECEDING) AS place
          FROM pieces) placed
    GROUP BY (place - 1) * (most / 2 - 1) / (SELECT sum(steps) FROM pieces)
    UNION SELECT unnest(ARRAY[first, last]) FROM ends
  ), kept AS (
    SELECT step FROM whole WHERE (SELECT count(*) FROM whole) <= most
    UNION ALL SELECT step FROM thinned WHERE (SELECT count(*) FROM whole) > most
  )
  SELECT step, avg(value), min(value), max(value), count(*)
  FROM kept, unnest(of_jobs) id, LATERAL (
    SELECT value FROM points p WHERE job = id AND name = metric AND p.step = kept.step
    ORDER BY attempt DESC, time DESC, value DESC LIMIT 1) latest
  GROUP BY step
$$;
