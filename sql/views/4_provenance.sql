DROP VIEW IF EXISTS job_provenance CASCADE;
DROP FUNCTION IF EXISTS seconds_running CASCADE;

-- What a job's result was made from, and with what. The build, the libraries and the hardware are
-- missing until an attempt has begun.
CREATE VIEW job_provenance AS
SELECT j.id AS job, coalesce(r.platform, a.platform, '{}') || jsonb_build_object(
  'dataset', CASE WHEN d.id IS NOT NULL
                  THEN jsonb_build_object('name', d.name, 'digest', d.digest) END,
  'features', (j.inputs || coalesce(f.outputs, '{}')) -> 'features.safetensors',
  'encoders', s.encoders, 'objective', s.objective,
  'device', s.device, 'precision', s.precision, 'ranks', s.ranks) AS provenance
FROM jobs j JOIN sweeps s ON s.id = j.sweep LEFT JOIN datasets d ON d.id = s.dataset
LEFT JOIN jobs e ON e.id = j.needs LEFT JOIN results f ON f.id = e.result
LEFT JOIN results r ON r.id = j.result
LEFT JOIN attempts a ON (a.job, a.number) = (j.id, j.attempts);

-- The time during which any of a sweep's jobs was running. An attempt that fell silent, as in a
-- power cut, counts only until shortly after it was last heard.
CREATE FUNCTION seconds_running(of_sweep bigint) RETURNS double precision LANGUAGE sql STABLE
RETURN (SELECT coalesce(extract(epoch FROM sum(upper(spell) - lower(spell))), 0) FROM unnest((
  SELECT range_agg(tstzrange(a.started_at, greatest(a.started_at, least(
    a.ended_at, now(), coalesce(a.reported_at, a.started_at) + interval '5 seconds'))))
  FROM jobs j JOIN attempts a ON a.job = j.id WHERE j.sweep = of_sweep)) spell);
