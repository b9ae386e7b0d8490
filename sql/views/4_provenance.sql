DROP VIEW IF EXISTS job_provenance CASCADE;

-- What a job's result was made from, and with what. The build, the libraries and the hardware are
-- those of its last attempt, or of the job that it reused, and are missing until one has begun.
CREATE VIEW job_provenance AS
SELECT j.id AS job, coalesce(a.platform, '{}') || jsonb_build_object(
  'dataset', jsonb_build_object('name', d.name, 'digest', d.digest),
  'features', (j.inputs || coalesce(f.outputs, '{}')) -> 'features.safetensors',
  'encoders', s.encoders, 'objective', s.objective,
  'device', s.device, 'precision', s.precision, 'ranks', s.ranks) AS provenance
FROM jobs j JOIN sweeps s ON s.id = j.sweep JOIN datasets d ON d.id = s.dataset
LEFT JOIN jobs e ON e.id = j.needs LEFT JOIN results f ON f.id = e.result
LEFT JOIN results r ON r.id = j.result
LEFT JOIN jobs made ON made.id = coalesce(j.reused_from, r.job, j.id)
LEFT JOIN attempts a ON (a.job, a.number) = (made.id, made.attempts);
