-- workers: with their `shares` of the open attempts. A share's `job` is null unless the user sees
-- it.
SELECT jsonb_build_object('id', w.id, 'name', w.name, 'temporary', w.is_temporary,
                          'shares', coalesce(busy.shares, '[]')) || w.capacity
FROM workers w LEFT JOIN (
  SELECT h.worker, jsonb_agg(jsonb_build_object('placement', h.placement, 'job', (
    SELECT jsonb_build_object('id', j.id, 'sweep', s.id, 'sweep_name', s.name, 'owner', u.name,
                              'kind', j.kind, 'variant', j.variants -> 0, 'progress', a.progress)
    FROM jobs j JOIN visible_sweeps($1) s ON s.id = j.sweep JOIN users u ON u.id = s.owner
    WHERE j.id = a.job)) ORDER BY a.job) AS shares
  FROM attempts a JOIN shares h ON (h.job, h.attempt) = (a.job, a.number)
  WHERE a.ended_at IS NULL GROUP BY h.worker
) busy ON busy.worker = w.id ORDER BY w.id;

-- queue: the sweeps with queued jobs that a user sees.
SELECT jsonb_build_object(
  'sweep', s.id, 'name', s.name, 'owner', u.name, 'priority', s.priority, 'queued', t.queued,
  'device', s.device, 'ranks', s.ranks,
  'running', (SELECT coalesce(sum(jobs), 0) FROM tallies WHERE sweep = s.id AND state = 'running'),
  'job', (SELECT id FROM jobs WHERE (sweep, state) = (s.id, 'queued')
          ORDER BY sweep, state, id LIMIT 1))
FROM (SELECT sweep, sum(jobs) AS queued FROM tallies
      WHERE state = 'queued' AND jobs > 0 GROUP BY sweep) t
JOIN visible_sweeps($1) s ON s.id = t.sweep JOIN users u ON u.id = s.owner
ORDER BY s.priority DESC, s.id;

-- worker_beacon: also returns the server's history.
WITH noted AS (UPDATE workers SET beacon = $2 WHERE id = $1 AND beacon IS DISTINCT FROM $2)
SELECT to_jsonb(history) FROM server;

-- beacons: of the workers that have one.
SELECT json_build_object('id', id, 'beacon', beacon) FROM workers WHERE beacon IS NOT NULL;
