-- worker_token_from_file: revokes the file's earlier token, and for NULL puts none in its place.
WITH revoked AS (DELETE FROM tokens WHERE is_provided AND digest IS DISTINCT FROM $1::digest)
INSERT INTO tokens (owner, name, digest, is_for_worker, is_provided)
SELECT id, '--worker-token-file', $1, true, true FROM users WHERE name = 'admin' AND $1 IS NOT NULL
ON CONFLICT (digest) DO NOTHING;

-- worker_beacon: also returns the server's history.
WITH noted AS (UPDATE workers SET beacon = $2 WHERE id = $1 AND beacon IS DISTINCT FROM $2)
SELECT to_jsonb(history) FROM server;

-- jobs_by_state: of the sweeps that a user sees, less what was logged through MLflow.
SELECT json_build_object('kind', t.kind, 'state', t.state, 'jobs', sum(t.jobs))
FROM tallies t JOIN visible_sweeps($1) s ON s.id = t.sweep WHERE s.method <> 'logged'
GROUP BY t.kind, t.state;

-- queue_depth: the queued jobs that a user sees, less those of paused sweeps.
SELECT to_jsonb(coalesce(sum(t.jobs), 0)) FROM tallies t JOIN visible_sweeps($1) s ON s.id = t.sweep
WHERE t.state = 'queued' AND s.paused IS NULL AND s.method <> 'logged';

-- server_facts: always one row.
SELECT json_build_object(
  'database_bytes', pg_database_size(current_database()),
  'backed_up_at', extract(epoch FROM backed_up_at)::bigint,
  'has_sweeps', EXISTS (SELECT FROM sweeps))
FROM server;

-- beacons: of the workers that have one.
SELECT json_build_object('id', id, 'beacon', beacon) FROM workers WHERE beacon IS NOT NULL;

-- database_facts: always one row, also before there are tables.
SELECT json_build_object(
  'version', current_setting('server_version_num')::integer / 10000,
  'encoding', current_setting('server_encoding'),
  'is_durable', current_setting('fsync')::boolean AND current_setting('synchronous_commit') <> 'off',
  'is_writable', NOT current_setting('transaction_read_only')::boolean
                 AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
  'max_connections', current_setting('max_connections')::integer);
