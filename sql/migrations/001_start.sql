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
