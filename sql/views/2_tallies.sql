-- `tallies`, `standings` and `tiers` follow `jobs` in the same transaction, so that no page has to
-- read all of a sweep's jobs. A config's tier is 0 if it has a score, 1 if it has one but was
-- pruned, 2 if it has none and is running, and otherwise 3.

-- A config's metrics: of its seeds that have succeeded, or until any has, of their latest epochs.
-- Of logged runs with the same seed, the last that succeeded counts, or else the last.
CREATE OR REPLACE FUNCTION scores_of(of_sweep bigint, of_config text)
RETURNS TABLE (name text, mean float8, std float8, n bigint) LANGUAGE sql STABLE AS $$
  SELECT m.key, avg(m.value::float8), stddev_samp(m.value::float8), count(*)
  FROM (
    SELECT DISTINCT ON (j.seed) j.result, bool_or(j.result IS NOT NULL) OVER () AS has_results,
           coalesce((SELECT metrics FROM results WHERE id = j.result),
                    (SELECT latest FROM attempts WHERE job = j.id AND number = j.attempts))
             AS metrics
    FROM jobs j WHERE j.sweep = of_sweep AND j.config = of_config
    ORDER BY j.seed, j.result IS NULL, j.id DESC
  ) seeds, jsonb_each(seeds.metrics) m
  WHERE (result IS NOT NULL OR NOT has_results) AND jsonb_typeof(m.value) = 'number' GROUP BY m.key
$$;

CREATE OR REPLACE FUNCTION metrics_of(of_sweep bigint, of_config text)
RETURNS jsonb LANGUAGE sql STABLE
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
  SELECT coalesce(jsonb_object_agg(name, to_jsonb(m) - 'name'), '{}')
  FROM scores_of(of_sweep, of_config) m
$$;

-- Working a config out reads all of its jobs. So that the total stays linear, one with more than a
-- hundred may lag by a twentieth of them, until its last has ended. The settings make it go by
-- indexes, whatever the statistics say of a sweep that has only just been added.
CREATE OR REPLACE FUNCTION update_standings(moves job_move[]) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  IF cardinality(moves) > 100 THEN
    SET LOCAL plan_cache_mode = force_custom_plan;
  END IF;
  MERGE INTO standings t
  USING (SELECT sweep, config, count(*) AS moves FROM unnest(moves) GROUP BY sweep, config) m
  ON (t.sweep, t.config) = (m.sweep, m.config)
  WHEN MATCHED AND t.slack >= m.moves
    AND (SELECT (sweep, config) = (m.sweep, m.config) FROM jobs WHERE id = t.job)
    AND (SELECT true FROM jobs
         WHERE sweep = m.sweep AND config = m.config AND state IN ('queued', 'running')
         ORDER BY seed DESC LIMIT 1)
  THEN UPDATE SET slack = t.slack - m.moves
  WHEN MATCHED THEN DELETE;

  INSERT INTO standings (sweep, config, job, n, state, model, variants, facts, merit, metrics,
                         slack)
  SELECT m.sweep, m.config, c.job, coalesce(scored.n, 0), c.state, nullif(j.model, ''), j.variants,
         j.settings || coalesce(scored.means, '{}'),
         (scored.means -> (s.objective ->> 'metric'))::float8
           * CASE s.objective ->> 'goal' WHEN 'maximize' THEN 1 ELSE -1 END,
         CASE WHEN c.jobs > 100 THEN metrics_of(m.sweep, m.config) END,
         CASE WHEN c.jobs > 100 THEN c.jobs / 20 ELSE 0 END
  FROM (SELECT DISTINCT sweep, config FROM unnest(moves) m WHERE kind = 'train'
          AND (SELECT true FROM standings WHERE (sweep, config) = (m.sweep, m.config)) IS NULL) m
  JOIN sweeps s ON s.id = m.sweep
  CROSS JOIN LATERAL (
    SELECT count(*) AS jobs, min(id) AS job, bool_or(state = 'succeeded') AS has_results,
           (array_agg(state ORDER BY array_position(
              '{pruned, running, queued, diverged, failed, cancelled}', state))
            FILTER (WHERE place = 1))[1] AS state
    FROM (SELECT id, state,
                 row_number() OVER (PARTITION BY seed ORDER BY result IS NULL, id DESC) AS place
          FROM jobs WHERE sweep = m.sweep AND config = m.config) runs
  ) c
  JOIN jobs j ON j.id = c.job
  CROSS JOIN LATERAL (
    SELECT jsonb_object_agg(name, mean) AS means,
           max(n) FILTER (WHERE c.has_results AND name = s.objective ->> 'metric') AS n
    FROM scores_of(m.sweep, m.config)
    WHERE (c.has_results OR c.state = 'pruned')
      AND split_part(name, '.', 1) IN ('validation', 'train')
  ) scored;
END $$;

CREATE OR REPLACE FUNCTION follow_jobs() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  moves job_move[];
BEGIN
  IF TG_OP <> 'INSERT' THEN
    moves := ARRAY(SELECT (sweep, config, kind, state, -1)::job_move FROM departed);
  END IF;
  IF TG_OP <> 'DELETE' THEN
    moves := moves || ARRAY(SELECT (sweep, config, kind, state, 1)::job_move FROM arrived);
  END IF;
  -- Otherwise two runs that end at once would each miss the other's result.
  PERFORM pg_advisory_xact_lock(hashtext('tallies'), hashint8(sweep))
  FROM (SELECT DISTINCT sweep FROM unnest(moves) ORDER BY sweep) touched;
  INSERT INTO tallies AS t
  SELECT sweep, kind, state, sum(change), clock_timestamp() FROM unnest(moves)
  GROUP BY sweep, kind, state
  HAVING sum(change) <> 0 AND sweep = (SELECT id FROM sweeps WHERE id = sweep)
  ON CONFLICT (sweep, kind, state)
  DO UPDATE SET jobs = t.jobs + excluded.jobs, changed_at = excluded.changed_at;
  PERFORM update_standings(moves);
  RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER jobs_are_added AFTER INSERT ON jobs
REFERENCING NEW TABLE AS arrived EXECUTE FUNCTION follow_jobs();
CREATE OR REPLACE TRIGGER jobs_are_changed AFTER UPDATE ON jobs
REFERENCING OLD TABLE AS departed NEW TABLE AS arrived EXECUTE FUNCTION follow_jobs();
CREATE OR REPLACE TRIGGER jobs_are_deleted AFTER DELETE ON jobs
REFERENCING OLD TABLE AS departed EXECUTE FUNCTION follow_jobs();

CREATE OR REPLACE FUNCTION follow_standings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO tiers AS t
  SELECT sweep, tier, count(*) * CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END FROM moved
  GROUP BY sweep, tier HAVING sweep = (SELECT id FROM sweeps WHERE id = sweep)
  ON CONFLICT (sweep, tier) DO UPDATE SET configs = t.configs + excluded.configs;
  RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER standings_are_added AFTER INSERT ON standings
REFERENCING NEW TABLE AS moved EXECUTE FUNCTION follow_standings();
CREATE OR REPLACE TRIGGER standings_are_deleted AFTER DELETE ON standings
REFERENCING OLD TABLE AS moved EXECUTE FUNCTION follow_standings();

-- A migration that wants the standings worked out anew deletes them.
SELECT update_standings(ARRAY(SELECT (sweep, config, kind, state, 0)::job_move FROM jobs))
WHERE NOT EXISTS (SELECT FROM standings);
