DROP FUNCTION IF EXISTS milliseconds, mlflow_experiments, mlflow_runs, mlflow_term,
                        mlflow_condition, mlflow_search CASCADE;

CREATE FUNCTION milliseconds(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE
RETURN (date_part('epoch', moment) * 1000)::bigint;

-- The projects that a user sees.
CREATE FUNCTION mlflow_experiments(who bigint) RETURNS TABLE (
  id bigint, experiment_id text, name text, artifact_location text, lifecycle_stage text,
  creation_time bigint, last_update_time bigint, tags jsonb) LANGUAGE sql STABLE
BEGIN ATOMIC
  SELECT e.id, e.id::text, project, 'mlflow-artifacts:/', 'active', milliseconds(created_at),
         milliseconds(created_at), e.tags
  FROM experiments e WHERE sees(who, project);
END;

-- The runs that a user sees: those that were logged, and our own train jobs. A logged run's metric
-- is its last point. A job's is a bare value, which was reached at `step`. `settings` are its
-- params but for the four that a job has as columns, and are much quicker to search.
CREATE FUNCTION mlflow_runs(who bigint) RETURNS TABLE (
  id bigint, run_id text, run_name text, experiment_id text, user_id text, status text,
  start_time bigint, end_time bigint, artifact_uri text, lifecycle_stage text, params jsonb,
  settings jsonb, tags jsonb, metrics jsonb, inputs jsonb, step bigint, is_logged boolean)
LANGUAGE sql STABLE
BEGIN ATOMIC
  SELECT r.id, r.id::text, r.name, experiment::text, u.name, r.status, r.start_time, r.end_time,
         'mlflow-artifacts:/' || r.id::text, CASE WHEN is_deleted THEN 'deleted' ELSE 'active' END,
         r.params, r.params, r.tags || jsonb_build_object('mlflow.runName', r.name), r.metrics,
         r.inputs, NULL::bigint, true
  FROM runs r LEFT JOIN users u ON u.id = r.owner
  WHERE experiment IN (SELECT e.id FROM mlflow_experiments(who) e)
    AND (dataset IS NULL OR dataset IN (SELECT d.id FROM datasets d WHERE sees(who, d.project)))
  UNION ALL
  SELECT j.id, j.id::text, named.name, e.id::text, u.name,
         CASE j.state WHEN 'queued' THEN 'SCHEDULED' WHEN 'running' THEN 'RUNNING'
                      WHEN 'succeeded' THEN 'FINISHED' WHEN 'pruned' THEN 'KILLED'
                      WHEN 'cancelled' THEN 'KILLED' ELSE 'FAILED' END,
         milliseconds(coalesce(earliest.started_at, s.submitted_at)), milliseconds(a.ended_at),
         'mlflow-artifacts:/' || j.id::text, 'active',
         j.settings || jsonb_build_object('model', j.model, 'dataset', d.name, 'seed', j.seed,
                                          'variant', j.variants ->> 0), j.settings,
         jsonb_build_object('mlflow.runName', named.name, 'mlflow.user', u.name, 'sweep', s.name,
                            'emosweep.sweep', s.id::text, 'emosweep.state', j.state),
         coalesce(r.metrics, a.latest, '{}'),
         jsonb_build_array(jsonb_build_object('dataset', jsonb_build_object(
           'name', d.name, 'digest', left(d.digest, 32), 'source_type', 'emosweep',
           'source', jsonb_build_object('digest', d.digest)::text))),
         coalesce((r.details -> 'best_epoch')::bigint,
                  (SELECT max(p.step) FROM points p WHERE p.job = j.id), 0), false
  FROM (SELECT * FROM visible_sweeps(who) WHERE method <> 'logged') s
  JOIN experiments e ON e.project = s.project
  JOIN jobs j ON j.sweep = s.id AND j.kind = 'train'
  LEFT JOIN datasets d ON d.id = s.dataset
  LEFT JOIN users u ON u.id = s.owner
  LEFT JOIN results r ON r.id = j.result
  LEFT JOIN attempts earliest ON earliest.job = j.id AND earliest.number = 1
  LEFT JOIN attempts a ON a.job = j.id AND a.number = j.attempts AND j.state <> 'queued',
  LATERAL (SELECT s.name || '/' || (j.variants ->> 0) || '/' || j.id::text AS name) named;
END;

-- What follows writes a query from what scheduler/api/mlflow/filter.h has parsed. Users' text only
-- ever goes in through %L.

-- The SQL for a term's value. Where a number is wanted, a text that spells none is NULL.
CREATE FUNCTION mlflow_term(term jsonb, as_number boolean) RETURNS text LANGUAGE sql IMMUTABLE
RETURN (
  SELECT CASE WHEN as_number AND NOT (term -> 'is_number')::boolean
              THEN format($$CASE WHEN pg_input_is_valid(%1$s, 'float8')
                                 THEN nullif(%1$s::float8, 'NaN') END$$, value)
              ELSE value END
  FROM format(CASE term ->> 'source'
    WHEN 'attribute' THEN '%I'
    WHEN 'metric' THEN $$coalesce(metrics -> %1$L ->> 'value', metrics ->> %1$L)::float8$$
    WHEN 'param' THEN CASE WHEN term ->> 'key' IN ('model', 'dataset', 'seed', 'variant')
                           THEN '(params ->> %L)' ELSE '(settings ->> %L)' END
    WHEN 'tag' THEN '(tags ->> %L)'
    WHEN 'dataset' THEN CASE term ->> 'key'
      WHEN 'context' THEN $$(jsonb_path_query_first(
                               input, '$.tags[*] ? (@.key == "mlflow.data.context")') ->> 'value')$$
      ELSE $$(input -> 'dataset' ->> %L)$$ END END, term ->> 'key') AS value);

-- PostgreSQL takes NaN for the greatest number. Here it is neither greater nor less than any.
CREATE FUNCTION mlflow_condition(term jsonb, comparator text, operand jsonb) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN format(
  CASE term ->> 'source' WHEN 'dataset'
    THEN 'EXISTS (SELECT FROM jsonb_array_elements(inputs) AS input WHERE %s %s %s)'
    ELSE '%s %s %s' END,
  format(CASE WHEN term ->> 'source' = 'metric' AND comparator IN ('>', '>=')
              THEN $$nullif(%s, 'NaN')$$ ELSE '%s' END,
         mlflow_term(term, coalesce(jsonb_typeof(operand) = 'number', false))),
  CASE comparator WHEN 'IN' THEN '= ANY' WHEN 'NOT IN' THEN '!= ALL' ELSE comparator END,
  CASE jsonb_typeof(operand)
    WHEN 'array' THEN format('(%L::text[])', ARRAY(SELECT jsonb_array_elements_text(operand)))
    WHEN 'number' THEN format('%L::float8', operand)
    WHEN 'string' THEN format('%L', operand #>> '{}') END);

-- The ids that are found in one of the two relations above. In either direction, a metric's finite
-- values come first, then the others, and then the runs without it; texts that spell numbers come
-- first too, and go by their value.
CREATE FUNCTION mlflow_search(relation text, who bigint, newest bigint, filter jsonb,
                              order_by jsonb, skipped bigint, most bigint) RETURNS SETOF bigint
LANGUAGE plpgsql STABLE SET work_mem = '64MB' AS $body$
BEGIN
  RETURN QUERY EXECUTE format(
    'SELECT id FROM %I(%s) WHERE id <= %s %s ORDER BY %s, id DESC OFFSET %s LIMIT %s',
    relation, who, newest,
    (SELECT string_agg('AND ' || mlflow_condition(term, comparator, operand), ' ')
     FROM jsonb_to_recordset(filter) AS c (term jsonb, comparator text, operand jsonb)),
    (SELECT string_agg(format(
       CASE WHEN o #>> '{term,source}' = 'metric' THEN $$abs(%1$s) >= 'Infinity', %1$s %3$s$$
            WHEN (o #> '{term,is_number}')::boolean THEN '%1$s %3$s'
            ELSE '%1$s %3$s, %2$s %3$s' END,
       mlflow_term(o -> 'term', true), mlflow_term(o -> 'term', false),
       CASE WHEN (o -> 'descends')::boolean THEN 'DESC NULLS LAST' END), ', ' ORDER BY position)
     FROM jsonb_array_elements(order_by) WITH ORDINALITY AS orderings (o, position)),
    skipped, most);
END $body$;
