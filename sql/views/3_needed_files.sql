DROP VIEW IF EXISTS needed_files;

-- The files that something refers to, some more than once. Clean-up keeps them, and a backup takes
-- them.
CREATE VIEW needed_files AS
SELECT digest FROM (
  SELECT digest::text FROM present_datasets
  UNION ALL SELECT description -> 'vectors' ->> 'digest' FROM present_datasets
  UNION ALL SELECT f.value FROM encoders, jsonb_each_text(files) f
  UNION ALL SELECT digest FROM artifacts
  UNION ALL SELECT checkpoint FROM attempts WHERE checkpoint IS NOT NULL
  UNION ALL SELECT f.value FROM results r JOIN jobs j ON j.id = r.job, jsonb_each_text(r.outputs) f
            WHERE r.id = j.result OR (r.attempt = j.attempts AND j.state = 'running')
) uses WHERE digest IS NOT NULL;
