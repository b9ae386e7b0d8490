ALTER TABLE sweeps
  ADD file         text,  -- `definition` as YAML, which keeps the order of its keys.
  ADD fingerprint  text,  -- Of `definition` as it was submitted; `extend` changes that.
  ADD version      integer NOT NULL DEFAULT 0,  -- Rises whenever it is amended.
  ADD method       text NOT NULL DEFAULT 'grid'
                     CONSTRAINT method_is_known CHECK (method IN ('grid', 'random', 'bayes')),
  ADD strategy     jsonb,  -- If its results decide which of its jobs run.
  ADD upcoming     integer NOT NULL DEFAULT 0,  -- Train jobs that its search has yet to add.
  ADD ending       text,                        -- Why its search ended early.
  ADD is_cancelled boolean NOT NULL DEFAULT false,
  ADD reuses       boolean NOT NULL DEFAULT true;
UPDATE sweeps s
SET file = definition::text, fingerprint = md5(definition::text),
    is_cancelled = EXISTS (SELECT FROM jobs WHERE sweep = s.id AND state = 'cancelled');
ALTER TABLE sweeps ALTER file SET NOT NULL;

ALTER TABLE jobs
  ADD reused_from bigint,  -- The identical job whose result and curves it has copies of.
  DROP CONSTRAINT state_is_known,
  ADD CONSTRAINT state_is_known CHECK (
    state IN ('queued', 'running', 'succeeded', 'pruned', 'diverged', 'failed', 'cancelled'));
CREATE INDEX finished_jobs_by_config ON jobs (config, seed) WHERE state = 'succeeded';

ALTER TABLE attempts
  ADD platform    jsonb,  -- The build, libraries and hardware, as the trainer told them.
  ADD reported_at timestamptz;

-- A copy is of no attempt.
ALTER TABLE results ADD platform jsonb, ALTER attempt DROP NOT NULL;
