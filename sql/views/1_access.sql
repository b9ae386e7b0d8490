DROP FUNCTION IF EXISTS sees, visible_sweeps CASCADE;
DROP VIEW IF EXISTS callers;

-- The tokens that are valid.
CREATE VIEW callers AS
SELECT t.id AS token, t.digest, json_build_object(
  'user', u.id, 'name', u.name, 'token', t.id,
  'role', CASE WHEN t.is_for_worker THEN 'worker' ELSE u.role END) AS caller
FROM tokens t JOIN users u ON u.id = t.owner WHERE u.role = 'admin' OR NOT t.is_for_worker;

CREATE FUNCTION sees(who bigint, project text) RETURNS boolean LANGUAGE sql STABLE
SET plan_cache_mode = force_generic_plan
RETURN NOT EXISTS (SELECT FROM limited_projects WHERE name = project AND who <> ALL (members))
    OR EXISTS (SELECT FROM users WHERE id = who AND role = 'admin');

CREATE FUNCTION visible_sweeps(who bigint) RETURNS SETOF sweeps LANGUAGE sql STABLE
BEGIN ATOMIC
  SELECT s.* FROM sweeps s LEFT JOIN datasets d ON d.id = s.dataset
  WHERE sees(who, s.project) AND sees(who, d.project);
END;
