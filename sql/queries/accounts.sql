-- token_caller: no row means that the token is not valid.
SELECT caller FROM callers WHERE digest = $1;

-- session_caller: by a cookie, or for true a ticket; no row means that it is not valid.
SELECT caller FROM sessions s JOIN callers c ON c.token = s.token
WHERE s.digest = $1 AND s.is_ticket = $2 AND s.expires_at > now();

-- session_insert: it lasts $4 seconds. Clears away those that have run out.
WITH expired AS (DELETE FROM sessions WHERE expires_at < now())
INSERT INTO sessions VALUES ($1, $2, $3, now() + make_interval(secs => $4));

-- session_delete: signs a browser out.
DELETE FROM sessions WHERE digest = $1;

-- token_from_file: revokes the file's earlier token, and ends its sessions.
WITH ended AS (
  DELETE FROM sessions
  WHERE token IN (SELECT id FROM tokens WHERE is_from_file AND digest <> $1::digest)
)
INSERT INTO tokens (owner, name, digest, is_from_file)
SELECT id, 'admin.token', $1, true FROM users WHERE name = 'admin'
ON CONFLICT (is_from_file) WHERE is_from_file DO UPDATE SET digest = $1;

-- worker_token_from_file: revokes the file's earlier token, and for NULL puts none in its place.
WITH revoked AS (DELETE FROM tokens WHERE is_provided AND digest IS DISTINCT FROM $1::digest)
INSERT INTO tokens (owner, name, digest, is_for_worker, is_provided)
SELECT id, '--worker-token-file', $1, true, true FROM users WHERE name = 'admin' AND $1 IS NOT NULL
ON CONFLICT (digest) DO NOTHING;

-- token_insert: always one row.
INSERT INTO tokens (owner, name, digest, is_for_worker) VALUES ($1, $2, $3, $4)
RETURNING to_jsonb(id);

-- tokens: one user's, or all for NULL.
SELECT json_build_object('id', t.id, 'name', t.name, 'user', u.name, 'worker', t.is_for_worker,
                         'from_file', t.is_from_file, 'created_at', t.created_at)
FROM tokens t JOIN users u ON u.id = t.owner WHERE t.owner = $1 OR $1 IS NULL ORDER BY t.id;

-- token_delete: revokes it.
DELETE FROM tokens WHERE id = $1;

-- unwelcome_workers: those whose token no longer lets one join.
SELECT to_jsonb(w.id) FROM workers w WHERE NOT EXISTS (
  SELECT FROM tokens t JOIN users u ON u.id = t.owner WHERE t.id = w.token AND u.role = 'admin');

-- users: those who have not been removed.
SELECT json_build_object('id', id, 'name', name, 'role', role) FROM users
WHERE removed_at IS NULL ORDER BY name;

-- user_set: adds one, or changes its role.
INSERT INTO users (name, role) VALUES ($1, $2)
ON CONFLICT (name) DO UPDATE SET role = $2, removed_at = NULL RETURNING to_jsonb(id);

-- user_remove: with its tokens and its places in projects.
WITH revoked AS (DELETE FROM tokens WHERE owner = $1),
     left_out AS (UPDATE limited_projects SET members = array_remove(members, $1))
UPDATE users SET removed_at = now() WHERE id = $1;

-- is_in_limited_project: no row means that it is open, or that the user does not see it.
SELECT to_jsonb(true) FROM limited_projects WHERE name = $2 AND sees($1, name);

-- projects: the limited ones that a user sees, and those with a sweep that it sees.
SELECT json_build_object(
  'name', name, 'limited', l.name IS NOT NULL, 'submitted_at', submitted_at,
  'sweeps', coalesce(sweeps, 0), 'active', coalesce(active, 0),
  'members', ARRAY(SELECT u.name FROM users u WHERE u.id = ANY (members) ORDER BY u.name))
FROM (SELECT * FROM limited_projects WHERE sees($1, name)) l FULL JOIN (
  SELECT project AS name, max(submitted_at) AS submitted_at,
         count(*) FILTER (WHERE NOT archived) AS sweeps,
         count(*) FILTER (WHERE NOT archived AND ended_at IS NULL) AS active
  FROM visible_sweeps($1) JOIN sweep_states USING (id) GROUP BY project
) used USING (name) ORDER BY name;

-- project_limit: takes its members' ids.
INSERT INTO limited_projects VALUES ($1, ARRAY(SELECT jsonb_array_elements_text($2)::bigint))
ON CONFLICT (name) DO UPDATE SET members = excluded.members;

-- project_open: no row means that it was not limited.
DELETE FROM limited_projects WHERE name = $1 RETURNING to_jsonb(name);

-- sees_project: always one row.
SELECT to_jsonb(sees($1, $2));
