-- backup_begin: true unless a backup is under way. It holds until the session ends.
SELECT to_jsonb(pg_try_advisory_lock(hashtext('emosweep backup')));

-- backup_claim: the same, until the transaction ends.
SELECT to_jsonb(pg_try_advisory_xact_lock(hashtext('emosweep backup')));

-- deletion_claim: true unless a backup is choosing its files. It holds until the transaction ends.
SELECT to_jsonb(pg_try_advisory_xact_lock_shared(hashtext('emosweep files')));

-- deletions_hold: waits for the files that are being deleted, and lets no more be.
SELECT to_jsonb(true) FROM pg_advisory_lock(hashtext('emosweep files'));

-- deletions_allow: undoes that.
SELECT to_jsonb(pg_advisory_unlock(hashtext('emosweep files')));

-- snapshot_begin: pg_dump can then see the database as this transaction does, for as long as it
-- lasts.
BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;

-- snapshot_export: always one row.
SELECT json_build_object(
  'name', pg_export_snapshot(), 'server', id, 'migrations', (SELECT count(*) FROM migrations),
  'taken_at', to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'))
FROM server;

-- snapshot_end: undoes snapshot_begin.
COMMIT;

-- needed_files: each once.
SELECT to_jsonb(digest) FROM needed_files GROUP BY digest;

-- backup_note: takes the time of its snapshot.
UPDATE server SET backed_up_at = $1;

-- scheduler_claim: true unless a scheduler is running. None can start until the session ends.
SELECT to_jsonb(pg_try_advisory_lock(hashtext('emosweep scheduler')));

-- is_ours: always one row.
SELECT to_jsonb(to_regclass('migrations') IS NOT NULL AND to_regclass('scheduler') IS NOT NULL);

-- tables_in_use: those that a restore must not replace. In a database of ours, $1, they are those
-- with rows that starting a scheduler and its workers does not make.
SELECT to_jsonb(tablename) FROM pg_tables
WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND (
  NOT $1 OR schemaname <> current_schema() OR xpath_exists('//row', query_to_xml(
    format('SELECT FROM %I.%I WHERE %s LIMIT 1', schemaname, tablename, CASE
      WHEN tablename IN ('migrations', 'scheduler', 'server', 'sessions', 'workers') THEN 'false'
      WHEN tablename = 'experiments' THEN 'id <> 0'
      WHEN tablename = 'tokens' THEN 'NOT (is_from_file OR is_provided)'
      WHEN tablename = 'users' THEN 'name <> ''admin'''
      ELSE 'true' END), false, false, '')))
ORDER BY tablename;

-- restore_begin: for psql. Drops what a scheduler has made in a database that is not in use.
DO $$ BEGIN
  IF to_regclass('migrations') IS NOT NULL THEN
    EXECUTE (
      SELECT string_agg(format('DROP %s IF EXISTS %s CASCADE;',
                               replace(o.type, 'composite type', 'type'), o.identity), '')
      FROM pg_depend d, pg_identify_object(d.classid, d.objid, 0) o
      WHERE (d.refclassid, d.refobjid) = ('pg_namespace'::regclass, current_schema()::regnamespace)
        AND d.classid IN ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
        AND NOT EXISTS (SELECT FROM pg_depend e
                        WHERE (e.classid, e.objid) = (d.classid, d.objid)
                          AND e.deptype IN ('e', 'i')));
  END IF;
END $$;

-- restore_end: for psql. The rest waits for restore_settle, when the tables are of this release.
RESET search_path;
UPDATE server SET history = NULL;
ANALYZE;

-- restore_settle: no row means that this is not the first start after a restore. Ids that were
-- given out after the backup are not given again, so that no link or MLflow client finds a
-- stranger.
WITH restored AS (
  UPDATE server SET history = gen_random_uuid() WHERE history IS NULL RETURNING id
), lost AS (
  UPDATE attempts a SET ended_at = now(), reason = 'the server was restored from a backup'
  FROM restored, jobs j WHERE j.id = a.job AND NOT j.is_logged AND a.ended_at IS NULL RETURNING job
), queued AS (
  UPDATE jobs SET state = 'queued' FROM lost WHERE id = lost.job
), signed_out AS (
  DELETE FROM sessions USING restored
)
SELECT json_build_object('queued', (SELECT count(*) FROM lost),
                         'last_id', setval('ids', (last_value / 1000000 + 2) * 1000000))
FROM restored, ids;

-- session_has_patience: a backup's session idles for as long as pg_dump runs and files are copied.
SELECT to_jsonb(set_config(name, '0', false)) FROM pg_settings WHERE name IN (
  'idle_session_timeout', 'idle_in_transaction_session_timeout', 'statement_timeout',
  'transaction_timeout', 'lock_timeout');

-- migrations_applied: always one row, in a database of ours.
SELECT to_jsonb(count(*)) FROM migrations;
