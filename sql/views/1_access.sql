DROP FUNCTION IF EXISTS sees, visible_sweeps CASCADE;

CREATE FUNCTION sees(who bigint, project text) RETURNS boolean LANGUAGE sql STABLE
RETURN NOT EXISTS (SELECT FROM limited_projects WHERE name = project AND who <> ALL (members))
    OR EXISTS (SELECT FROM users WHERE id = who AND role = 'admin');

CREATE FUNCTION visible_sweeps(who bigint) RETURNS SETOF sweeps LANGUAGE sql STABLE
BEGIN ATOMIC
  SELECT s.* FROM sweeps s JOIN datasets d ON d.id = s.dataset
  WHERE sees(who, s.project) AND sees(who, d.project);
END;
