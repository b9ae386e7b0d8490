CREATE DOMAIN digest AS text CONSTRAINT is_sha256 CHECK (VALUE ~ '^[0-9a-f]{64}$');

-- Every load raises the epoch and every decision checks it, which shuts out a late commit and an
-- old scheduler.
CREATE TABLE scheduler (
  only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT has_one_row CHECK (only_row),
  epoch    bigint NOT NULL
);
INSERT INTO scheduler (epoch) VALUES (0);

-- A removed one keeps its row for what it has submitted, and may be added again.
CREATE TABLE users (
  id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name       text NOT NULL UNIQUE,
  role       text NOT NULL CONSTRAINT role_is_known CHECK (role IN ('viewer', 'member', 'admin')),
  removed_at timestamptz
);
-- It owns the token in admin.token.
INSERT INTO users (name, role) VALUES ('admin', 'admin');

CREATE TABLE tokens (
  id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  owner         bigint NOT NULL REFERENCES users,
  name          text NOT NULL,
  digest        digest NOT NULL UNIQUE,
  is_for_worker boolean NOT NULL DEFAULT false,
  is_from_file  boolean NOT NULL DEFAULT false,
  created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX one_token_from_the_file ON tokens (is_from_file) WHERE is_from_file;

-- A project that is not here is open to all.
CREATE TABLE limited_projects (
  name    text PRIMARY KEY,
  members bigint[] NOT NULL
);

CREATE FUNCTION sees(who bigint, project text) RETURNS boolean LANGUAGE sql STABLE
RETURN NOT EXISTS (SELECT FROM limited_projects WHERE name = project AND who <> ALL (members))
    OR EXISTS (SELECT FROM users WHERE id = who AND role = 'admin');

-- Every file of the store, once for each time that it came. Clean-up deletes no other, and none
-- that is pinned, which it is until something refers to it.
CREATE TABLE uploads (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  digest       digest NOT NULL,
  uploader     bigint REFERENCES users,
  pinned_until timestamptz DEFAULT now() + interval '1 day'
);
CREATE INDEX uploads_by_digest ON uploads (digest);

-- A removed one keeps its row for the sweeps that ran on it, and frees its name.
CREATE TABLE datasets (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name        text NOT NULL,
  digest      digest NOT NULL,
  description jsonb NOT NULL,
  owner       bigint NOT NULL REFERENCES users,
  project     text,  -- It is for those who see this project.
  added_at    timestamptz NOT NULL DEFAULT now(),
  removed_at  timestamptz
);
CREATE UNIQUE INDEX one_dataset_for_a_name ON datasets (name) WHERE removed_at IS NULL;
CREATE VIEW present_datasets AS SELECT * FROM datasets WHERE removed_at IS NULL;

CREATE TABLE encoders (
  name     text,
  revision text,
  files    jsonb NOT NULL,
  uploaded boolean NOT NULL,  -- Otherwise it was fetched from Hugging Face.
  added_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (name, revision)
);
CREATE UNIQUE INDEX one_upload_for_a_name ON encoders (name) WHERE uploaded;

CREATE TABLE workers (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  public_key  text NOT NULL UNIQUE,
  name        text NOT NULL,
  incarnation bigint NOT NULL,
  capacity    jsonb NOT NULL,
  token       bigint NOT NULL,  -- That it last joined with.
  is_drained  boolean NOT NULL DEFAULT false
);

-- No sweep has the id of a job, so a command that takes either cannot mistake one for the other.
CREATE SEQUENCE ids;

CREATE TABLE sweeps (
  id              bigint PRIMARY KEY DEFAULT nextval('ids'),
  name            text NOT NULL,
  project         text NOT NULL,
  dataset         bigint NOT NULL REFERENCES datasets,
  definition      jsonb NOT NULL,  -- The file, with the command line's assignments in it.
  objective       jsonb NOT NULL,
  variants        jsonb NOT NULL,  -- Their names; the first is the baseline.
  encoders        jsonb NOT NULL,  -- The revision of each RoBERTa.
  warnings        jsonb NOT NULL,
  priority        integer NOT NULL,
  ranks           integer NOT NULL CONSTRAINT has_a_rank CHECK (ranks >= 1),
  device          text CONSTRAINT device_is_known CHECK (device IN ('cpu', 'gpu')),
  precision       text CONSTRAINT precision_is_known CHECK (precision IN ('fp32', 'bf16')),
  owner           bigint NOT NULL REFERENCES users,
  max_parallel    integer,
  paused          text,  -- Why.
  keeps_all_weights boolean NOT NULL,
  idempotency_key text,
  submitted_at    timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT one_sweep_for_a_key UNIQUE (owner, idempotency_key)
);
CREATE INDEX sweeps_by_name ON sweeps (name);

CREATE FUNCTION visible_sweeps(who bigint) RETURNS SETOF sweeps LANGUAGE sql STABLE
BEGIN ATOMIC
  SELECT s.* FROM sweeps s JOIN datasets d ON d.id = s.dataset
  WHERE sees(who, s.project) AND sees(who, d.project);
END;

CREATE TABLE jobs (
  id       bigint PRIMARY KEY DEFAULT nextval('ids'),
  sweep    bigint NOT NULL REFERENCES sweeps,
  kind     text NOT NULL CONSTRAINT kind_is_known CHECK (kind IN ('train', 'encode')),
  model    text NOT NULL,
  settings jsonb NOT NULL,
  config   digest NOT NULL,  -- Of the model, the settings and the inputs.
  seed     bigint NOT NULL,
  variants jsonb NOT NULL,
  inputs   jsonb NOT NULL,   -- Digests by file name, less the features that an encode job makes.
  needs    bigint REFERENCES jobs,  -- The encode job, for a model that reads features.
  memory   jsonb NOT NULL,   -- A rank's, as estimated at submit.
  state    text NOT NULL DEFAULT 'queued' CONSTRAINT state_is_known CHECK (
             state IN ('queued', 'running', 'succeeded', 'diverged', 'failed', 'cancelled')),
  reason   text,
  attempts integer NOT NULL DEFAULT 0,
  setbacks jsonb NOT NULL DEFAULT '{"crashes": 0, "delays": 0, "squeeze": 0}',
  files    text NOT NULL,    -- The same for jobs that read or write the same large files.
  result   bigint,           -- Another job's, if this one's features were already made.
  CONSTRAINT one_job_for_a_config_and_seed UNIQUE (sweep, config, seed),
  CONSTRAINT only_training_needs_features CHECK (kind = 'train' OR needs IS NULL),
  CONSTRAINT success_has_a_result CHECK ((state = 'succeeded') = (result IS NOT NULL))
);
CREATE INDEX unfinished_jobs ON jobs (id) WHERE state IN ('queued', 'running');

CREATE TABLE attempts (
  job        bigint REFERENCES jobs,
  number     integer,
  started_at timestamptz NOT NULL DEFAULT now(),
  ended_at   timestamptz,
  reason     text,
  meeting    jsonb,   -- Of its ranks, if they are on several workers.
  checkpoint digest,  -- Its last, while its job may need it.
  lines      bigint NOT NULL DEFAULT 0,
  progress   double precision NOT NULL DEFAULT 0,
  latest     jsonb NOT NULL DEFAULT '{}',  -- The metrics of its last step.
  PRIMARY KEY (job, number)
);
CREATE UNIQUE INDEX one_open_attempt_for_a_job ON attempts (job) WHERE ended_at IS NULL;
CREATE INDEX attempts_with_a_checkpoint ON attempts (job) WHERE checkpoint IS NOT NULL;

-- Each worker's part of an attempt.
CREATE TABLE shares (
  job       bigint,
  attempt   integer,
  worker    bigint REFERENCES workers,
  placement jsonb NOT NULL,
  reports   bigint NOT NULL DEFAULT 0,  -- The sequence number of the last one stored.
  PRIMARY KEY (job, attempt, worker),
  FOREIGN KEY (job, attempt) REFERENCES attempts
);

CREATE FUNCTION workers_of(job bigint, attempt integer) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT string_agg(w.name, ', ' ORDER BY s.placement -> 'first_rank')
        FROM shares s JOIN workers w ON w.id = s.worker
        WHERE s.job = workers_of.job AND s.attempt = workers_of.attempt);

-- What an attempt reported on success. It counts once a job points to it.
CREATE TABLE results (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  job      bigint NOT NULL,
  attempt  integer NOT NULL,
  metrics  jsonb NOT NULL,
  details  jsonb NOT NULL,
  warnings jsonb NOT NULL,
  outputs  jsonb NOT NULL,
  is_sifted boolean NOT NULL DEFAULT false,  -- Clean-up has looked at its sweep since.
  CONSTRAINT one_result_for_an_attempt UNIQUE (job, attempt),
  FOREIGN KEY (job, attempt) REFERENCES attempts
);
CREATE INDEX unsifted_results ON results (id) WHERE NOT is_sifted;
ALTER TABLE jobs ADD FOREIGN KEY (result) REFERENCES results;

CREATE TABLE points (
  job     bigint,
  name    text,
  step    integer,
  attempt integer,
  value   double precision NOT NULL,
  PRIMARY KEY (job, name, step, attempt)
);

CREATE TABLE log_lines (
  job     bigint,
  attempt integer,
  number  bigint,
  line    text NOT NULL,
  PRIMARY KEY (job, attempt, number)
);

-- The files of features that there are, with the digest of the dataset that each was made from.
CREATE VIEW features AS
SELECT r.id AS result, j.inputs ->> 'dataset.json' AS dataset,
       r.outputs ->> 'features.safetensors' AS file
FROM results r JOIN jobs j ON j.id = r.job WHERE r.outputs ? 'features.safetensors';

-- Jobs as the API lists them.
CREATE VIEW job_summaries AS
SELECT j.id, j.sweep, j.kind, j.state, j.reason, j.attempts, j.settings, j.variants,
       j.memory -> 'mib' AS memory_mib,
       j.variants ->> 0 AS variant,
       nullif(j.model, '') AS model,
       CASE WHEN j.kind = 'train' THEN j.seed END AS seed,
       coalesce(r.metrics, a.latest, '{}') AS metrics,
       coalesce(r.warnings, '[]') AS warnings,
       CASE j.state WHEN 'queued' THEN 0 WHEN 'running' THEN a.progress ELSE 1 END AS progress,
       extract(epoch FROM coalesce(a.ended_at, now()) - a.started_at)::float8 AS seconds,
       workers_of(a.job, a.number) AS worker
FROM jobs j
LEFT JOIN results r ON r.id = j.result
LEFT JOIN attempts a ON a.job = j.id AND a.number = j.attempts AND j.state <> 'queued';

-- Sweeps as the API lists them. The time left is that of the jobs that are training, or until there
-- are any, of those that are encoding.
CREATE VIEW sweep_summaries AS
SELECT s.id, s.name, s.project, d.name AS dataset, s.objective, s.variants, s.encoders,
       s.warnings, s.priority, s.ranks, s.device, s.precision, s.submitted_at, t.counts,
       s.max_parallel, s.paused, (SELECT name FROM users WHERE id = s.owner) AS owner,
       CASE WHEN t.unfinished > 0 AND s.paused IS NOT NULL THEN 'paused'
            WHEN t.unfinished > 0 AND t.unfinished = t.queued THEN 'queued'
            WHEN t.unfinished > 0 THEN 'running'
            WHEN t.cancelled > 0 THEN 'cancelled'
            WHEN t.failed > 0 OR t.trained = 0 THEN 'failed'
            ELSE 'succeeded' END AS state,
       t.phase, t.progress, t.seconds_left
FROM sweeps s JOIN datasets d ON d.id = s.dataset, LATERAL (
  WITH kinds AS (
    SELECT kind, count(*) AS jobs,
           count(*) FILTER (WHERE state = 'queued') AS queued,
           count(*) FILTER (WHERE state = 'running') AS running,
           count(*) FILTER (WHERE state = 'succeeded') AS succeeded,
           count(*) FILTER (WHERE state = 'diverged') AS diverged,
           count(*) FILTER (WHERE state = 'failed') AS failed,
           count(*) FILTER (WHERE state = 'cancelled') AS cancelled,
           sum(progress) AS done,
           sum(seconds) FILTER (WHERE state IN ('running', 'succeeded') AND progress > 0)
             / sum(progress) FILTER (WHERE state IN ('running', 'succeeded') AND progress > 0
                                       AND seconds IS NOT NULL) AS pace
    FROM job_summaries WHERE sweep = s.id GROUP BY kind
  ), phase AS (
    SELECT * FROM kinds
    ORDER BY kind = 'train' AND queued < jobs DESC, queued + running > 0 DESC, kind LIMIT 1
  )
  SELECT sum(k.queued) AS queued, sum(k.queued + k.running) AS unfinished,
         sum(k.failed) AS failed, sum(k.cancelled) AS cancelled,
         sum(k.succeeded) FILTER (WHERE k.kind = 'train') AS trained,
         jsonb_object_agg(k.kind, to_jsonb(k) - 'kind' - 'done' - 'pace') AS counts,
         p.kind AS phase, p.done / p.jobs AS progress,
         p.pace * (p.jobs - p.done) / nullif(p.running, 0) AS seconds_left
  FROM kinds k, phase p GROUP BY p.kind, p.done, p.jobs, p.pace, p.running
) t;
