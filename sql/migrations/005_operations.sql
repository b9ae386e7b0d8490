CREATE TABLE server (
  only_row     boolean PRIMARY KEY DEFAULT true CONSTRAINT is_one_server CHECK (only_row),
  id           uuid NOT NULL DEFAULT gen_random_uuid(),  -- A restored server keeps it.
  -- Workers drop all that they hold of another one. It is NULL from a restore to the next start.
  history      uuid DEFAULT gen_random_uuid(),
  backed_up_at timestamptz
);
INSERT INTO server DEFAULT VALUES;

-- Where a worker with an advertised address can be found to be reachable.
ALTER TABLE workers ADD beacon jsonb;

-- It came from --worker-token-file.
ALTER TABLE tokens ADD is_provided boolean NOT NULL DEFAULT false;
