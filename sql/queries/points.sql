-- curves_overlap: no row means that every point of the batch comes after all that its curve has.
-- This and the rest take the curves as `listed_curves` does.
SELECT to_jsonb(true) FROM listed_curves($1) c
WHERE first_step <= (SELECT max(step) FROM points WHERE job = c.job AND name = c.name) LIMIT 1;

-- points_append: also takes the steps, times and values. None of them is stored yet, which spares
-- it the time that ON CONFLICT takes.
INSERT INTO points (job, attempt, name, step, time, value)
SELECT job, attempt, name, ($2::bigint[])[i], ($3::bigint[])[i], ($4::float8[])[i]
FROM listed_curves($1), generate_series(first_index, last_index) i;

-- points_merge: the same, but some may be.
INSERT INTO points (job, attempt, name, step, time, value)
SELECT job, attempt, name, ($2::bigint[])[i], ($3::bigint[])[i], ($4::float8[])[i]
FROM listed_curves($1), generate_series(first_index, last_index) i ON CONFLICT DO NOTHING;

-- wild_points_merge: the same, for values that are not `is_tame`.
INSERT INTO wild_points (job, attempt, name, step, time, value)
SELECT job, attempt, name, ($2::bigint[])[i], ($3::bigint[])[i], ($4::float8[])[i]
FROM listed_curves($1), generate_series(first_index, last_index) i ON CONFLICT DO NOTHING;

-- stretches_outdate: those that the batch reaches into.
UPDATE stretches SET is_outdated = true WHERE ctid = ANY (ARRAY(
  SELECT reached.ctid FROM listed_curves($1) c, LATERAL (
    SELECT ctid FROM stretches s
    WHERE (s.job, s.name) = (c.job, c.name) AND s.last_step >= c.first_step
      AND s.after_step < c.last_step AND NOT is_outdated OFFSET 0) reached));

-- stretches_add: sums up the end of each curve that has gained a hundred points since its last.
INSERT INTO stretches (job, name, last_step, after_step, steps, low_step, low, high_step, high)
SELECT job, name, s.* FROM (
  SELECT job, name, summed, last_step AS newest
  FROM (SELECT * FROM listed_curves($1) WHERE last_step >= 100 OFFSET 0) c,
       summed_up_to(c.job, c.name) summed
  WHERE CASE WHEN c.last_step - 100 >= summed THEN EXISTS (
    SELECT FROM points WHERE job = c.job AND name = c.name AND step > summed
    ORDER BY step OFFSET 99)
  END OFFSET 0
) due, LATERAL (
  SELECT max(step), coalesce(lead(max(step)) OVER (ORDER BY part), summed), count(*),
         (array_agg(step ORDER BY value, step))[1], min(value),
         (array_agg(step ORDER BY value DESC, step))[1], max(value)
  FROM (SELECT *, (row_number() OVER (ORDER BY step DESC) - 1) / 100 AS part
        FROM latest_points(job, name, summed, newest)) numbered
  GROUP BY part
) s;
