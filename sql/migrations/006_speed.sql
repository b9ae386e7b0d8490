-- A long curve in short: the extremes of each hundred steps or so, after `after_step` and up to
-- `last_step`. A curve's stretches follow each other from its start without a gap.
CREATE TABLE stretches (
  job        bigint,
  name       text COLLATE "C",
  last_step  bigint,
  after_step bigint NOT NULL,
  steps      integer NOT NULL,
  low_step   bigint NOT NULL,
  low        double precision NOT NULL,
  high_step  bigint NOT NULL,
  high       double precision NOT NULL,
  is_outdated boolean NOT NULL DEFAULT false,  -- Points may have been added within it since.
  PRIMARY KEY (job, name, last_step)
);

CREATE INDEX shares_by_worker ON shares (worker, job);
CREATE INDEX encode_jobs ON jobs (sweep) WHERE kind = 'encode';
CREATE INDEX results_with_features ON results (id) WHERE outputs ? 'features.safetensors';

-- How many `standings` there are, which views/2_tallies.sql keeps true.
CREATE TABLE tiers (
  sweep   bigint REFERENCES sweeps ON DELETE CASCADE,
  tier    integer,
  configs integer NOT NULL,
  PRIMARY KEY (sweep, tier)
);
INSERT INTO tiers SELECT sweep, tier, count(*) FROM standings GROUP BY sweep, tier;
