-- A browser's, by the digest of its cookie. A ticket is what the link of `up` holds: it is good
-- only for starting a session.
CREATE TABLE sessions (
  digest     digest PRIMARY KEY,
  token      bigint NOT NULL REFERENCES tokens ON DELETE CASCADE,
  is_ticket  boolean NOT NULL,
  expires_at timestamptz NOT NULL
);

-- What the team has said of a sweep or a job.
CREATE TABLE annotations (
  id          bigint PRIMARY KEY GENERATED ALWAYS AS (coalesce(sweep, job)) STORED,
  sweep       bigint UNIQUE REFERENCES sweeps ON DELETE CASCADE,
  job         bigint UNIQUE REFERENCES jobs ON DELETE CASCADE,
  tags        jsonb NOT NULL DEFAULT '[]',
  note        text NOT NULL DEFAULT '',
  is_starred  boolean NOT NULL DEFAULT false,
  archived_at timestamptz
);

-- These two are summaries of `jobs`, which views/2_tallies.sql keeps true.
CREATE TABLE tallies (
  sweep      bigint REFERENCES sweeps ON DELETE CASCADE,
  kind       text,
  state      text,
  jobs       integer NOT NULL,
  changed_at timestamptz NOT NULL,
  PRIMARY KEY (sweep, kind, state)
);
INSERT INTO tallies
SELECT j.sweep, j.kind, j.state, count(*), max(coalesce(a.ended_at, s.submitted_at))
FROM jobs j JOIN sweeps s ON s.id = j.sweep
LEFT JOIN attempts a ON (a.job, a.number) = (j.id, j.attempts) GROUP BY 1, 2, 3;

CREATE TABLE standings (
  sweep    bigint REFERENCES sweeps ON DELETE CASCADE,
  config   text,
  job      bigint NOT NULL,   -- Its first.
  n        integer NOT NULL,  -- Of its seeds that have succeeded.
  merit    double precision,  -- Its mean on the objective, negated if that is minimized.
  state    text NOT NULL,
  tier     integer NOT NULL GENERATED ALWAYS AS (
             CASE WHEN merit IS NOT NULL THEN (state = 'pruned')::integer
                  WHEN state = 'running' THEN 2 ELSE 3 END) STORED,
  model    text,
  variants jsonb NOT NULL,
  facts    jsonb NOT NULL,    -- What it may be sorted by: its settings and means, less the test's.
  -- Only for a config with very many jobs: its metrics, and how many more changes may pass before
  -- it is worked out again.
  metrics  jsonb,
  slack    integer NOT NULL,
  PRIMARY KEY (sweep, config)
);
CREATE INDEX standings_by_merit ON standings (sweep, tier, merit DESC, job);
CREATE INDEX best_standings ON standings (sweep, n DESC, merit DESC, job) WHERE tier = 0;

CREATE TYPE job_move AS (sweep bigint, config text, kind text, state text, change integer);

CREATE INDEX jobs_by_state ON jobs (sweep, state, id);
-- Without these, deleting a job would search all others.
CREATE INDEX jobs_by_need ON jobs (needs) WHERE needs IS NOT NULL;
CREATE INDEX jobs_by_result ON jobs (result) WHERE result IS NOT NULL;
