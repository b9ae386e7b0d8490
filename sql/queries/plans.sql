-- plan_by_key: until the transaction ends, for statements that find rows by their keys. A plan
-- that is made while a table is small would otherwise read all of it, also once it has grown.
SELECT to_jsonb(set_config('enable_seqscan', 'off', true)
                || set_config('enable_bitmapscan', 'off', true)
                || set_config('plan_cache_mode', 'force_generic_plan', true));

-- plan_afresh: until the transaction ends, so that a filter that is not given costs nothing.
SELECT to_jsonb(set_config('plan_cache_mode', 'force_custom_plan', true));

-- jobs_analyse: or else a large sweep would be taken for an empty one, and be joined row by row.
ANALYZE (SKIP_LOCKED) jobs (sweep, kind, state, config);
