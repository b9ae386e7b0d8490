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

-- database_facts: always one row, also before there are tables.
SELECT json_build_object(
  'version', current_setting('server_version_num')::integer / 10000,
  'encoding', current_setting('server_encoding'),
  'is_durable', current_setting('fsync')::boolean
                AND current_setting('synchronous_commit') <> 'off',
  'is_writable', NOT current_setting('transaction_read_only')::boolean
                 AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
  'max_connections', current_setting('max_connections')::integer);

-- ping: always one row.
SELECT to_jsonb(true);
