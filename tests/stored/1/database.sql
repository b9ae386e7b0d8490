SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE DOMAIN public.digest AS text
	CONSTRAINT is_sha256 CHECK ((VALUE ~ '^[0-9a-f]{64}$'::text));
CREATE TYPE public.job_move AS (
	sweep bigint,
	config text,
	kind text,
	state text,
	change integer
);
CREATE FUNCTION public.add_experiment() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  INSERT INTO experiments (project) SELECT NEW.project
  WHERE NOT EXISTS (SELECT FROM experiments WHERE project = NEW.project) ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.standings (
    sweep bigint NOT NULL,
    config text NOT NULL,
    job bigint NOT NULL,
    n integer NOT NULL,
    merit double precision,
    state text NOT NULL,
    tier integer GENERATED ALWAYS AS (
CASE
    WHEN (merit IS NOT NULL) THEN ((state = 'pruned'::text))::integer
    WHEN (state = 'running'::text) THEN 2
    ELSE 3
END) STORED NOT NULL,
    model text,
    variants jsonb NOT NULL,
    facts jsonb NOT NULL,
    metrics jsonb,
    slack integer NOT NULL
);
CREATE FUNCTION public.best_of(of_sweep bigint) RETURNS SETOF public.standings
    LANGUAGE sql STABLE
    AS $$
  SELECT * FROM standings WHERE sweep = of_sweep AND tier = 0
  ORDER BY n DESC, merit DESC, job LIMIT 1
$$;
CREATE FUNCTION public.curve_of(of_jobs bigint[], metric text, most integer) RETURNS TABLE(step bigint, mean double precision, min double precision, max double precision, n bigint)
    LANGUAGE sql STABLE
    AS $$
  WITH latest AS (
    SELECT DISTINCT ON (job, step) step, value FROM points
    WHERE job = ANY (of_jobs) AND name = metric
    ORDER BY job DESC, step DESC, attempt DESC, time DESC
  ), steps AS (
    SELECT step, avg(value) AS mean, min(value), max(value), count(*) AS n FROM latest GROUP BY step
  ), stretches AS (
    SELECT *, ntile(most / 2 - 1) OVER (ORDER BY step) AS stretch FROM steps
  )
  SELECT * FROM steps WHERE (SELECT count(*) FROM steps) <= most OR step IN (
    SELECT unnest(ARRAY[min(step), max(step)]) FROM steps
    UNION ALL (SELECT DISTINCT ON (stretch) step FROM stretches ORDER BY stretch, min, step)
    UNION ALL (SELECT DISTINCT ON (stretch) step FROM stretches ORDER BY stretch, max DESC, step))
$$;
CREATE FUNCTION public.follow_jobs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
  moves job_move[];
BEGIN
  IF TG_OP <> 'INSERT' THEN
    moves := ARRAY(SELECT (sweep, config, kind, state, -1)::job_move FROM departed);
  END IF;
  IF TG_OP <> 'DELETE' THEN
    moves := moves || ARRAY(SELECT (sweep, config, kind, state, 1)::job_move FROM arrived);
  END IF;
  -- Otherwise two runs that end at once would each miss the other's result.
  PERFORM pg_advisory_xact_lock(hashtext('tallies'), hashint8(sweep))
  FROM (SELECT DISTINCT sweep FROM unnest(moves) ORDER BY sweep) touched;
  INSERT INTO tallies AS t
  SELECT sweep, kind, state, sum(change), clock_timestamp() FROM unnest(moves)
  GROUP BY sweep, kind, state
  HAVING sum(change) <> 0 AND sweep = (SELECT id FROM sweeps WHERE id = sweep)
  ON CONFLICT (sweep, kind, state)
  DO UPDATE SET jobs = t.jobs + excluded.jobs, changed_at = excluded.changed_at;
  PERFORM update_standings(moves);
  RETURN NULL;
END $$;
CREATE FUNCTION public.has_part(whole text, part text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (strpos(lower(whole), lower(part)) > 0);
CREATE FUNCTION public.marked(filter jsonb) RETURNS SETOF bigint
    LANGUAGE sql STABLE
    AS $$
  SELECT id FROM annotations
  WHERE (NOT filter ? 'tag' OR tags ? (filter ->> 'tag')) AND (NOT filter ? 'starred' OR is_starred)
$$;
CREATE FUNCTION public.matching_standings(filter jsonb) RETURNS SETOF public.standings
    LANGUAGE sql STABLE
    AS $$
  SELECT * FROM standings
  WHERE CASE WHEN filter ? 'sweep' THEN sweep = (filter -> 'sweep')::bigint
             ELSE sweep = ANY (translate(filter ->> 'sweeps', '[]', '{}')::bigint[]) END
    AND (NOT filter ? 'variant' OR variants ? (filter ->> 'variant'))
    AND (NOT filter ? 'model' OR model = filter ->> 'model')
    AND (NOT filter ? 'state' OR state = filter ->> 'state')
    AND (NOT filter ? 'where' OR facts @@ (filter ->> 'where')::jsonpath)
    AND (NOT filter ? 'q' OR has_part(concat(model, ' ', variants), filter ->> 'q')
         OR (filter ? 'sweeps'
             AND sweep IN (SELECT id FROM sweeps WHERE has_part(name, filter ->> 'q'))))
    AND (NOT filter ?| '{tag, starred}'
         OR (sweep, config) IN (SELECT sweep, config FROM marked(filter) id JOIN jobs USING (id))
         OR (filter ? 'sweeps' AND sweep IN (SELECT marked(filter))))
$$;
CREATE FUNCTION public.metrics_of(of_sweep bigint, of_config text) RETURNS jsonb
    LANGUAGE sql STABLE
    AS $$
  SELECT coalesce(jsonb_object_agg(name, to_jsonb(m) - 'name'), '{}')
  FROM scores_of(of_sweep, of_config) m
$$;
CREATE FUNCTION public.milliseconds(moment timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN ((date_part('epoch'::text, moment) * (1000)::double precision))::bigint;
CREATE FUNCTION public.mlflow_term(term jsonb, as_number boolean) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT CASE WHEN (mlflow_term.as_number AND (NOT ((mlflow_term.term -> 'is_number'::text))::boolean)) THEN format('CASE WHEN pg_input_is_valid(%1$s, ''float8'')
                                 THEN nullif(%1$s::float8, ''NaN'') END'::text, value.value) ELSE value.value END AS value FROM format(CASE (mlflow_term.term ->> 'source'::text) WHEN 'attribute'::text THEN '%I'::text WHEN 'metric'::text THEN 'coalesce(metrics -> %1$L ->> ''value'', metrics ->> %1$L)::float8'::text WHEN 'param'::text THEN CASE WHEN ((mlflow_term.term ->> 'key'::text) = ANY (ARRAY['model'::text, 'dataset'::text, 'seed'::text, 'variant'::text])) THEN '(params ->> %L)'::text ELSE '(settings ->> %L)'::text END WHEN 'tag'::text THEN '(tags ->> %L)'::text WHEN 'dataset'::text THEN CASE (mlflow_term.term ->> 'key'::text) WHEN 'context'::text THEN '(jsonb_path_query_first(
                               input, ''$.tags[*] ? (@.key == "mlflow.data.context")'') ->> ''value'')'::text ELSE '(input -> ''dataset'' ->> %L)'::text END ELSE NULL::text END, (mlflow_term.term ->> 'key'::text)) value(value));
CREATE FUNCTION public.mlflow_condition(term jsonb, comparator text, operand jsonb) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN format(CASE (term ->> 'source'::text) WHEN 'dataset'::text THEN 'EXISTS (SELECT FROM jsonb_array_elements(inputs) AS input WHERE %s %s %s)'::text ELSE '%s %s %s'::text END, format(CASE WHEN (((term ->> 'source'::text) = 'metric'::text) AND (comparator = ANY (ARRAY['>'::text, '>='::text]))) THEN 'nullif(%s, ''NaN'')'::text ELSE '%s'::text END, public.mlflow_term(term, COALESCE((jsonb_typeof(operand) = 'number'::text), false))), CASE comparator WHEN 'IN'::text THEN '= ANY'::text WHEN 'NOT IN'::text THEN '!= ALL'::text ELSE comparator END, CASE jsonb_typeof(operand) WHEN 'array'::text THEN format('(%L::text[])'::text, ARRAY(SELECT jsonb_array_elements_text(operand) AS jsonb_array_elements_text)) WHEN 'number'::text THEN format('%L::float8'::text, operand) WHEN 'string'::text THEN format('%L'::text, (operand #>> '{}'::text[])) ELSE NULL::text END);
CREATE TABLE public.limited_projects (
    name text NOT NULL,
    members bigint[] NOT NULL
);
CREATE TABLE public.users (
    id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    removed_at timestamp with time zone,
    CONSTRAINT role_is_known CHECK ((role = ANY (ARRAY['viewer'::text, 'member'::text, 'admin'::text])))
);
CREATE FUNCTION public.sees(who bigint, project text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN ((NOT (EXISTS (SELECT FROM public.limited_projects WHERE ((limited_projects.name = sees.project) AND (sees.who <> ALL (limited_projects.members)))))) OR (EXISTS (SELECT FROM public.users WHERE ((users.id = sees.who) AND (users.role = 'admin'::text)))));
CREATE TABLE public.experiments (
    id bigint NOT NULL,
    project text NOT NULL,
    tags jsonb DEFAULT '{}'::jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE FUNCTION public.mlflow_experiments(who bigint) RETURNS TABLE(id bigint, experiment_id text, name text, artifact_location text, lifecycle_stage text, creation_time bigint, last_update_time bigint, tags jsonb)
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT e.id,
     (e.id)::text AS id,
     e.project,
     'mlflow-artifacts:/'::text,
     'active'::text,
     public.milliseconds(e.created_at) AS milliseconds,
     public.milliseconds(e.created_at) AS milliseconds,
     e.tags
    FROM public.experiments e
   WHERE public.sees(mlflow_experiments.who, e.project);
END;
CREATE TABLE public.datasets (
    id bigint NOT NULL,
    name text NOT NULL,
    digest public.digest NOT NULL,
    description jsonb NOT NULL,
    owner bigint NOT NULL,
    project text,
    added_at timestamp with time zone DEFAULT now() NOT NULL,
    removed_at timestamp with time zone
);
CREATE SEQUENCE public.ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.sweeps (
    id bigint DEFAULT nextval('public.ids'::regclass) NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    dataset bigint,
    definition jsonb NOT NULL,
    objective jsonb NOT NULL,
    variants jsonb NOT NULL,
    encoders jsonb NOT NULL,
    warnings jsonb NOT NULL,
    priority integer NOT NULL,
    ranks integer NOT NULL,
    device text,
    "precision" text,
    owner bigint NOT NULL,
    max_parallel integer,
    paused text,
    keeps_all_weights boolean NOT NULL,
    idempotency_key text,
    submitted_at timestamp with time zone DEFAULT now() NOT NULL,
    file text NOT NULL,
    fingerprint text,
    version integer DEFAULT 0 NOT NULL,
    method text DEFAULT 'grid'::text NOT NULL,
    strategy jsonb,
    upcoming integer DEFAULT 0 NOT NULL,
    ending text,
    is_cancelled boolean DEFAULT false NOT NULL,
    reuses boolean DEFAULT true NOT NULL,
    CONSTRAINT device_is_known CHECK ((device = ANY (ARRAY['cpu'::text, 'gpu'::text]))),
    CONSTRAINT has_a_dataset CHECK (((dataset IS NOT NULL) OR (method = 'logged'::text))),
    CONSTRAINT has_a_rank CHECK ((ranks >= 1)),
    CONSTRAINT method_is_known CHECK ((method = ANY (ARRAY['grid'::text, 'random'::text, 'bayes'::text, 'logged'::text]))),
    CONSTRAINT precision_is_known CHECK (("precision" = ANY (ARRAY['fp32'::text, 'bf16'::text])))
);
CREATE FUNCTION public.visible_sweeps(who bigint) RETURNS SETOF public.sweeps
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT s.id,
     s.name,
     s.project,
     s.dataset,
     s.definition,
     s.objective,
     s.variants,
     s.encoders,
     s.warnings,
     s.priority,
     s.ranks,
     s.device,
     s."precision",
     s.owner,
     s.max_parallel,
     s.paused,
     s.keeps_all_weights,
     s.idempotency_key,
     s.submitted_at,
     s.file,
     s.fingerprint,
     s.version,
     s.method,
     s.strategy,
     s.upcoming,
     s.ending,
     s.is_cancelled,
     s.reuses
    FROM (public.sweeps s
      LEFT JOIN public.datasets d ON ((d.id = s.dataset)))
   WHERE (public.sees(visible_sweeps.who, s.project) AND public.sees(visible_sweeps.who, d.project));
END;
CREATE TABLE public.attempts (
    job bigint NOT NULL,
    number integer NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    reason text,
    meeting jsonb,
    checkpoint public.digest,
    lines bigint DEFAULT 0 NOT NULL,
    progress double precision DEFAULT 0 NOT NULL,
    latest jsonb DEFAULT '{}'::jsonb NOT NULL,
    platform jsonb,
    reported_at timestamp with time zone
);
CREATE TABLE public.jobs (
    id bigint DEFAULT nextval('public.ids'::regclass) NOT NULL,
    sweep bigint NOT NULL,
    kind text NOT NULL,
    model text NOT NULL,
    settings jsonb NOT NULL,
    config public.digest NOT NULL,
    seed bigint NOT NULL,
    variants jsonb NOT NULL,
    inputs jsonb NOT NULL,
    needs bigint,
    memory jsonb NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    reason text,
    attempts integer DEFAULT 0 NOT NULL,
    setbacks jsonb DEFAULT '{"delays": 0, "crashes": 0, "squeeze": 0}'::jsonb NOT NULL,
    files text NOT NULL,
    result bigint,
    reused_from bigint,
    run bigint,
    is_logged boolean GENERATED ALWAYS AS ((run IS NOT NULL)) STORED,
    CONSTRAINT has_the_id_of_its_run CHECK ((run = id)),
    CONSTRAINT kind_is_known CHECK ((kind = ANY (ARRAY['train'::text, 'encode'::text]))),
    CONSTRAINT only_training_needs_features CHECK (((kind = 'train'::text) OR (needs IS NULL))),
    CONSTRAINT state_is_known CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'pruned'::text, 'diverged'::text, 'failed'::text, 'cancelled'::text]))),
    CONSTRAINT success_has_a_result CHECK (((state = 'succeeded'::text) = (result IS NOT NULL)))
);
CREATE TABLE public.points (
    job bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    step bigint NOT NULL,
    attempt integer NOT NULL,
    value double precision NOT NULL,
    "time" bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.results (
    id bigint NOT NULL,
    job bigint NOT NULL,
    attempt integer,
    metrics jsonb NOT NULL,
    details jsonb NOT NULL,
    warnings jsonb NOT NULL,
    outputs jsonb NOT NULL,
    is_sifted boolean DEFAULT false NOT NULL,
    platform jsonb
);
CREATE TABLE public.runs (
    id bigint DEFAULT nextval('public.ids'::regclass) NOT NULL,
    experiment bigint NOT NULL,
    owner bigint NOT NULL,
    dataset bigint,
    name text DEFAULT ''::text NOT NULL,
    status text DEFAULT 'RUNNING'::text NOT NULL,
    start_time bigint NOT NULL,
    end_time bigint,
    params jsonb DEFAULT '{}'::jsonb NOT NULL,
    tags jsonb DEFAULT '{}'::jsonb NOT NULL,
    metrics jsonb DEFAULT '{}'::jsonb NOT NULL,
    inputs jsonb DEFAULT '[]'::jsonb NOT NULL,
    heard_at timestamp with time zone DEFAULT now() NOT NULL,
    is_deleted boolean DEFAULT false NOT NULL,
    deleted_from bigint
);
CREATE FUNCTION public.mlflow_runs(who bigint) RETURNS TABLE(id bigint, run_id text, run_name text, experiment_id text, user_id text, status text, start_time bigint, end_time bigint, artifact_uri text, lifecycle_stage text, params jsonb, settings jsonb, tags jsonb, metrics jsonb, inputs jsonb, step bigint, is_logged boolean)
    LANGUAGE sql STABLE
    BEGIN ATOMIC
 SELECT r.id,
     (r.id)::text AS id,
     r.name,
     (r.experiment)::text AS experiment,
     u.name,
     r.status,
     r.start_time,
     r.end_time,
     ('mlflow-artifacts:/'::text || (r.id)::text),
         CASE
             WHEN r.is_deleted THEN 'deleted'::text
             ELSE 'active'::text
         END AS "case",
     r.params,
     r.params,
     (r.tags || jsonb_build_object('mlflow.runName', r.name)),
     r.metrics,
     r.inputs,
     NULL::bigint AS int8,
     true
    FROM (public.runs r
      LEFT JOIN public.users u ON ((u.id = r.owner)))
   WHERE ((r.experiment IN ( SELECT e.id
            FROM public.mlflow_experiments(mlflow_runs.who) e(id, experiment_id, name, artifact_location, lifecycle_stage, creation_time, last_update_time, tags))) AND ((r.dataset IS NULL) OR (r.dataset IN ( SELECT d.id
            FROM public.datasets d
           WHERE public.sees(mlflow_runs.who, d.project)))))
 UNION ALL
  SELECT j.id,
     (j.id)::text AS id,
     named.name,
     (e.id)::text AS id,
     u.name,
         CASE j.state
             WHEN 'queued'::text THEN 'SCHEDULED'::text
             WHEN 'running'::text THEN 'RUNNING'::text
             WHEN 'succeeded'::text THEN 'FINISHED'::text
             WHEN 'pruned'::text THEN 'KILLED'::text
             WHEN 'cancelled'::text THEN 'KILLED'::text
             ELSE 'FAILED'::text
         END AS "case",
     public.milliseconds(COALESCE(earliest.started_at, s.submitted_at)) AS milliseconds,
     public.milliseconds(a.ended_at) AS milliseconds,
     ('mlflow-artifacts:/'::text || (j.id)::text),
     'active'::text,
     (j.settings || jsonb_build_object('model', j.model, 'dataset', d.name, 'seed', j.seed, 'variant', (j.variants ->> 0))),
     j.settings,
     jsonb_build_object('mlflow.runName', named.name, 'mlflow.user', u.name, 'sweep', s.name, 'emosweep.sweep', (s.id)::text, 'emosweep.state', j.state) AS jsonb_build_object,
     COALESCE(r.metrics, a.latest, '{}'::jsonb) AS "coalesce",
     jsonb_build_array(jsonb_build_object('dataset', jsonb_build_object('name', d.name, 'digest', "left"((d.digest)::text, 32), 'source_type', 'emosweep', 'source', (jsonb_build_object('digest', d.digest))::text))) AS jsonb_build_array,
     COALESCE(((r.details -> 'best_epoch'::text))::bigint, ( SELECT max(p.step) AS max
            FROM public.points p
           WHERE (p.job = j.id)), (0)::bigint) AS "coalesce",
     false
    FROM (((((((( SELECT visible_sweeps.id,
             visible_sweeps.name,
             visible_sweeps.project,
             visible_sweeps.dataset,
             visible_sweeps.definition,
             visible_sweeps.objective,
             visible_sweeps.variants,
             visible_sweeps.encoders,
             visible_sweeps.warnings,
             visible_sweeps.priority,
             visible_sweeps.ranks,
             visible_sweeps.device,
             visible_sweeps."precision",
             visible_sweeps.owner,
             visible_sweeps.max_parallel,
             visible_sweeps.paused,
             visible_sweeps.keeps_all_weights,
             visible_sweeps.idempotency_key,
             visible_sweeps.submitted_at,
             visible_sweeps.file,
             visible_sweeps.fingerprint,
             visible_sweeps.version,
             visible_sweeps.method,
             visible_sweeps.strategy,
             visible_sweeps.upcoming,
             visible_sweeps.ending,
             visible_sweeps.is_cancelled,
             visible_sweeps.reuses
            FROM public.visible_sweeps(mlflow_runs.who) visible_sweeps(id, name, project, dataset, definition, objective, variants, encoders, warnings, priority, ranks, device, "precision", owner, max_parallel, paused, keeps_all_weights, idempotency_key, submitted_at, file, fingerprint, version, method, strategy, upcoming, ending, is_cancelled, reuses)
           WHERE (visible_sweeps.method <> 'logged'::text)) s
      JOIN public.experiments e ON ((e.project = s.project)))
      JOIN public.jobs j ON (((j.sweep = s.id) AND (j.kind = 'train'::text))))
      LEFT JOIN public.datasets d ON ((d.id = s.dataset)))
      LEFT JOIN public.users u ON ((u.id = s.owner)))
      LEFT JOIN public.results r ON ((r.id = j.result)))
      LEFT JOIN public.attempts earliest ON (((earliest.job = j.id) AND (earliest.number = 1))))
      LEFT JOIN public.attempts a ON (((a.job = j.id) AND (a.number = j.attempts) AND (j.state <> 'queued'::text)))),
     LATERAL ( SELECT ((((s.name || '/'::text) || (j.variants ->> 0)) || '/'::text) || (j.id)::text) AS name) named;
END;
CREATE FUNCTION public.mlflow_search(relation text, who bigint, newest bigint, filter jsonb, order_by jsonb, skipped bigint, most bigint) RETURNS SETOF bigint
    LANGUAGE plpgsql STABLE
    SET work_mem TO '64MB'
    AS $_$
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
END $_$;
CREATE FUNCTION public.scores_of(of_sweep bigint, of_config text) RETURNS TABLE(name text, mean double precision, std double precision, n bigint)
    LANGUAGE sql STABLE
    AS $$
  SELECT m.key, avg(m.value::float8), stddev_samp(m.value::float8), count(*)
  FROM (
    SELECT DISTINCT ON (j.seed) j.result, bool_or(j.result IS NOT NULL) OVER () AS has_results,
           coalesce((SELECT metrics FROM results WHERE id = j.result),
                    (SELECT latest FROM attempts WHERE job = j.id AND number = j.attempts))
             AS metrics
    FROM jobs j WHERE j.sweep = of_sweep AND j.config = of_config
    ORDER BY j.seed, j.result IS NULL, j.id DESC
  ) seeds, jsonb_each(seeds.metrics) m
  WHERE (result IS NOT NULL OR NOT has_results) AND jsonb_typeof(m.value) = 'number' GROUP BY m.key
$$;
CREATE FUNCTION public.seconds_running(of_sweep bigint) RETURNS double precision
    LANGUAGE sql STABLE
    RETURN (SELECT COALESCE(EXTRACT(epoch FROM sum((upper(spell.spell) - lower(spell.spell)))), (0)::numeric) AS "coalesce" FROM unnest((SELECT range_agg(tstzrange(a.started_at, GREATEST(a.started_at, LEAST(a.ended_at, now(), (COALESCE(a.reported_at, a.started_at) + '00:00:05'::interval))))) AS range_agg FROM (public.jobs j JOIN public.attempts a ON ((a.job = j.id))) WHERE (j.sweep = seconds_running.of_sweep))) spell(spell));
CREATE FUNCTION public.update_standings(moves public.job_move[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  IF cardinality(moves) > 100 THEN
    SET LOCAL plan_cache_mode = force_custom_plan;
  END IF;
  MERGE INTO standings t
  USING (SELECT sweep, config, count(*) AS moves FROM unnest(moves) GROUP BY sweep, config) m
  ON (t.sweep, t.config) = (m.sweep, m.config)
  WHEN MATCHED AND t.slack >= m.moves
    AND (SELECT (sweep, config) = (m.sweep, m.config) FROM jobs WHERE id = t.job)
    AND (SELECT true FROM jobs
         WHERE sweep = m.sweep AND config = m.config AND state IN ('queued', 'running')
         ORDER BY seed DESC LIMIT 1)
  THEN UPDATE SET slack = t.slack - m.moves
  WHEN MATCHED THEN DELETE;
  INSERT INTO standings (sweep, config, job, n, state, model, variants, facts, merit, metrics, slack)
  SELECT m.sweep, m.config, c.job, coalesce(scored.n, 0), c.state, nullif(j.model, ''), j.variants,
         j.settings || coalesce(scored.means, '{}'),
         (scored.means -> (s.objective ->> 'metric'))::float8
           * CASE s.objective ->> 'goal' WHEN 'maximize' THEN 1 ELSE -1 END,
         CASE WHEN c.jobs > 100 THEN metrics_of(m.sweep, m.config) END,
         CASE WHEN c.jobs > 100 THEN c.jobs / 20 ELSE 0 END
  FROM (SELECT DISTINCT sweep, config FROM unnest(moves) m WHERE kind = 'train'
          AND (SELECT true FROM standings WHERE (sweep, config) = (m.sweep, m.config)) IS NULL) m
  JOIN sweeps s ON s.id = m.sweep
  CROSS JOIN LATERAL (
    SELECT count(*) AS jobs, min(id) AS job, bool_or(state = 'succeeded') AS has_results,
           (array_agg(state ORDER BY array_position(
              '{pruned, running, queued, diverged, failed, cancelled}', state))
            FILTER (WHERE place = 1))[1] AS state
    FROM (SELECT id, state,
                 row_number() OVER (PARTITION BY seed ORDER BY result IS NULL, id DESC) AS place
          FROM jobs WHERE sweep = m.sweep AND config = m.config) runs
  ) c
  JOIN jobs j ON j.id = c.job
  CROSS JOIN LATERAL (
    SELECT jsonb_object_agg(name, mean) AS means,
           max(n) FILTER (WHERE c.has_results AND name = s.objective ->> 'metric') AS n
    FROM scores_of(m.sweep, m.config)
    WHERE (c.has_results OR c.state = 'pruned')
      AND split_part(name, '.', 1) IN ('validation', 'train')
  ) scored;
END $$;
CREATE TABLE public.shares (
    job bigint NOT NULL,
    attempt integer NOT NULL,
    worker bigint NOT NULL,
    placement jsonb NOT NULL,
    reports bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.workers (
    id bigint NOT NULL,
    public_key text NOT NULL,
    name text NOT NULL,
    incarnation bigint NOT NULL,
    capacity jsonb NOT NULL,
    token bigint NOT NULL,
    is_drained boolean DEFAULT false NOT NULL
);
CREATE FUNCTION public.workers_of(job bigint, attempt integer) RETURNS text
    LANGUAGE sql STABLE
    RETURN (SELECT string_agg(w.name, ', '::text ORDER BY (s.placement -> 'first_rank'::text)) AS string_agg FROM (public.shares s JOIN public.workers w ON ((w.id = s.worker))) WHERE ((s.job = workers_of.job) AND (s.attempt = workers_of.attempt)));
CREATE TABLE public.annotations (
    id bigint GENERATED ALWAYS AS (COALESCE(sweep, job)) STORED NOT NULL,
    sweep bigint,
    job bigint,
    tags jsonb DEFAULT '[]'::jsonb NOT NULL,
    note text DEFAULT ''::text NOT NULL,
    is_starred boolean DEFAULT false NOT NULL,
    archived_at timestamp with time zone
);
CREATE TABLE public.artifacts (
    run bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    digest public.digest NOT NULL
);
CREATE TABLE public.tokens (
    id bigint NOT NULL,
    owner bigint NOT NULL,
    name text NOT NULL,
    digest public.digest NOT NULL,
    is_for_worker boolean DEFAULT false NOT NULL,
    is_from_file boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE VIEW public.callers AS
 SELECT t.id AS token,
    t.digest,
    json_build_object('user', u.id, 'name', u.name, 'token', t.id, 'role',
        CASE
            WHEN t.is_for_worker THEN 'worker'::text
            ELSE u.role
        END) AS caller
   FROM (public.tokens t
     JOIN public.users u ON ((u.id = t.owner)))
  WHERE ((u.role = 'admin'::text) OR (NOT t.is_for_worker));
ALTER TABLE public.datasets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.datasets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.encoders (
    name text NOT NULL,
    revision text NOT NULL,
    files jsonb NOT NULL,
    uploaded boolean NOT NULL,
    added_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.experiments ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.experiments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW public.features AS
 SELECT r.id AS result,
    (j.inputs ->> 'dataset.json'::text) AS dataset,
    (r.outputs ->> 'features.safetensors'::text) AS file
   FROM (public.results r
     JOIN public.jobs j ON ((j.id = r.job)))
  WHERE (r.outputs ? 'features.safetensors'::text);
CREATE VIEW public.job_provenance AS
 SELECT j.id AS job,
    (COALESCE(r.platform, a.platform, '{}'::jsonb) || jsonb_build_object('dataset',
        CASE
            WHEN (d.id IS NOT NULL) THEN jsonb_build_object('name', d.name, 'digest', d.digest)
            ELSE NULL::jsonb
        END, 'features', ((j.inputs || COALESCE(f.outputs, '{}'::jsonb)) -> 'features.safetensors'::text), 'encoders', s.encoders, 'objective', s.objective, 'device', s.device, 'precision', s."precision", 'ranks', s.ranks)) AS provenance
   FROM ((((((public.jobs j
     JOIN public.sweeps s ON ((s.id = j.sweep)))
     LEFT JOIN public.datasets d ON ((d.id = s.dataset)))
     LEFT JOIN public.jobs e ON ((e.id = j.needs)))
     LEFT JOIN public.results f ON ((f.id = e.result)))
     LEFT JOIN public.results r ON ((r.id = j.result)))
     LEFT JOIN public.attempts a ON (((a.job = j.id) AND (a.number = j.attempts))));
CREATE VIEW public.job_summaries AS
 SELECT j.id,
    j.sweep,
    j.kind,
    j.state,
    j.reason,
    j.attempts,
    j.settings,
    j.variants,
    j.config,
    j.reused_from,
    s.name AS sweep_name,
    s.project,
    d.name AS dataset,
    (j.memory -> 'mib'::text) AS memory_mib,
    (j.variants ->> 0) AS variant,
    NULLIF(j.model, ''::text) AS model,
        CASE
            WHEN (j.kind = 'train'::text) THEN j.seed
            ELSE NULL::bigint
        END AS seed,
    COALESCE(r.metrics, a.latest, '{}'::jsonb) AS metrics,
    COALESCE(r.warnings, '[]'::jsonb) AS warnings,
        CASE j.state
            WHEN 'queued'::text THEN (0)::double precision
            WHEN 'running'::text THEN a.progress
            ELSE (1)::double precision
        END AS progress,
    (EXTRACT(epoch FROM (COALESCE(a.ended_at, now()) - a.started_at)))::double precision AS seconds,
    public.workers_of(a.job, a.number) AS worker,
    j.is_logged AS logged,
    runs.name,
    runs.heard_at,
    COALESCE(n.tags, '[]'::jsonb) AS tags,
    COALESCE(n.note, ''::text) AS note,
    COALESCE(n.is_starred, false) AS starred
   FROM ((((((public.jobs j
     LEFT JOIN public.sweeps s ON ((s.id = j.sweep)))
     LEFT JOIN public.datasets d ON ((d.id = s.dataset)))
     LEFT JOIN public.results r ON ((r.id = j.result)))
     LEFT JOIN public.attempts a ON (((a.job = j.id) AND (a.number = j.attempts) AND (j.state <> 'queued'::text))))
     LEFT JOIN public.runs ON ((runs.id = j.run)))
     LEFT JOIN public.annotations n ON ((n.id = j.id)));
CREATE TABLE public.log_lines (
    job bigint NOT NULL,
    attempt integer NOT NULL,
    number bigint NOT NULL,
    line text NOT NULL
);
CREATE TABLE public.migrations (
    name text NOT NULL
);
CREATE VIEW public.present_datasets AS
 SELECT id,
    name,
    digest,
    description,
    owner,
    project,
    added_at,
    removed_at
   FROM public.datasets
  WHERE (removed_at IS NULL);
ALTER TABLE public.results ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.scheduler (
    only_row boolean DEFAULT true NOT NULL,
    epoch bigint NOT NULL,
    CONSTRAINT has_one_row CHECK (only_row)
);
CREATE TABLE public.sessions (
    digest public.digest NOT NULL,
    token bigint NOT NULL,
    is_ticket boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tallies (
    sweep bigint NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    jobs integer NOT NULL,
    changed_at timestamp with time zone NOT NULL
);
CREATE VIEW public.sweep_states AS
 SELECT s.id,
        CASE
            WHEN (((t.unfinished + s.upcoming) > 0) AND (s.paused IS NOT NULL)) THEN 'paused'::text
            WHEN ((t.unfinished > 0) AND (t.unfinished = t.queued)) THEN 'queued'::text
            WHEN ((t.unfinished + s.upcoming) > 0) THEN 'running'::text
            WHEN s.is_cancelled THEN 'cancelled'::text
            WHEN (((t.failed > 0) AND (s.method <> 'logged'::text)) OR (t.trained = 0)) THEN 'failed'::text
            ELSE 'succeeded'::text
        END AS state,
        CASE
            WHEN ((t.unfinished + s.upcoming) = 0) THEN t.changed_at
            ELSE NULL::timestamp with time zone
        END AS ended_at,
        CASE
            WHEN ((s.method = 'logged'::text) AND (n.archived_at < t.changed_at)) THEN (NOT (EXISTS ( SELECT
               FROM (public.jobs j
                 JOIN public.runs r ON ((r.id = j.run)))
              WHERE ((j.sweep = s.id) AND (r.heard_at > n.archived_at)))))
            ELSE COALESCE((n.archived_at >= t.changed_at), false)
        END AS archived,
    COALESCE(n.tags, '[]'::jsonb) AS tags,
    COALESCE(n.note, ''::text) AS note,
    COALESCE(n.is_starred, false) AS starred
   FROM (public.sweeps s
     LEFT JOIN public.annotations n ON ((n.id = s.id))),
    LATERAL ( SELECT COALESCE(sum(tallies.jobs) FILTER (WHERE (tallies.state = ANY (ARRAY['queued'::text, 'running'::text]))), (0)::bigint) AS unfinished,
            sum(tallies.jobs) FILTER (WHERE (tallies.state = 'queued'::text)) AS queued,
            sum(tallies.jobs) FILTER (WHERE (tallies.state = 'failed'::text)) AS failed,
            COALESCE(sum(tallies.jobs) FILTER (WHERE ((tallies.state = 'succeeded'::text) AND (tallies.kind = 'train'::text))), (0)::bigint) AS trained,
            max(tallies.changed_at) AS changed_at
           FROM public.tallies
          WHERE (tallies.sweep = s.id)) t;
CREATE VIEW public.sweep_summaries AS
 SELECT v.id,
    v.state,
    v.ended_at,
    v.archived,
    v.tags,
    v.note,
    v.starred,
    s.name,
    s.project,
    d.name AS dataset,
    s.objective,
    s.variants,
    s.encoders,
    s.warnings,
    s.priority,
    s.ranks,
    s.device,
    s."precision",
    s.submitted_at,
    s.method,
    s.upcoming,
    s.ending,
    s.max_parallel,
    s.paused,
    (s.definition ->> 'description'::text) AS description,
    (s.definition ->> 'model'::text) AS model,
    ( SELECT users.name
           FROM public.users
          WHERE (users.id = s.owner)) AS owner,
    ( SELECT jsonb_build_object('config', best_of.config, 'variant', (best_of.variants -> 0), 'n', best_of.n, 'mean', (best_of.facts -> (s.objective ->> 'metric'::text))) AS jsonb_build_object
           FROM public.best_of(s.id) best_of(sweep, config, job, n, merit, state, tier, model, variants, facts, metrics, slack)) AS best,
    t.counts,
    t.phase,
    COALESCE((t.done / (NULLIF(t.planned, 0))::double precision), (0)::double precision) AS progress,
    ((t.pace * ((t.planned)::double precision - t.done)) / (NULLIF(t.running, 0))::double precision) AS seconds_left
   FROM (((public.sweeps s
     JOIN public.sweep_states v USING (id))
     LEFT JOIN public.datasets d ON ((d.id = s.dataset)))
     LEFT JOIN LATERAL ( WITH kinds AS (
                 SELECT counted.kind,
                    sum(counted.jobs) AS jobs,
                    jsonb_object_agg(counted.state, counted.jobs) AS states,
                    COALESCE(sum(counted.jobs) FILTER (WHERE (counted.state = 'queued'::text)), (0)::bigint) AS queued,
                    COALESCE(sum(counted.jobs) FILTER (WHERE (counted.state = 'running'::text)), (0)::bigint) AS running
                   FROM ( SELECT tallies.kind,
                            tallies.state,
                            tallies.jobs
                           FROM public.tallies
                          WHERE ((tallies.sweep = s.id) AND (tallies.jobs > 0))
                        UNION ALL
                         SELECT 'train'::text,
                            'none'::text,
                            0) counted
                  GROUP BY counted.kind
                ), phase AS (
                 SELECT kinds.kind,
                    kinds.jobs,
                    kinds.states,
                    kinds.queued,
                    kinds.running
                   FROM kinds
                  ORDER BY ((kinds.kind = 'train'::text) AND (kinds.queued < kinds.jobs)) DESC, ((kinds.queued + kinds.running) > 0) DESC, kinds.kind
                 LIMIT 1
                )
         SELECT p.kind AS phase,
            p.running,
            recent.pace,
            (p.jobs +
                CASE p.kind
                    WHEN 'train'::text THEN s.upcoming
                    ELSE 0
                END) AS planned,
            ((((p.jobs - p.queued) - p.running))::double precision + COALESCE(recent.under_way, (0)::double precision)) AS done,
            ( SELECT jsonb_object_agg(kinds.kind, (('{"failed": 0, "pruned": 0, "queued": 0, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}'::jsonb || (kinds.states - 'none'::text)) || jsonb_build_object('jobs', kinds.jobs))) AS jsonb_object_agg
                   FROM kinds) AS counts
           FROM phase p,
            LATERAL ( SELECT sum(job_summaries.progress) FILTER (WHERE (job_summaries.state = 'running'::text)) AS under_way,
                    (sum(job_summaries.seconds) / sum(job_summaries.progress)) AS pace
                   FROM public.job_summaries
                  WHERE ((p.running > 0) AND (NOT job_summaries.logged) AND (job_summaries.progress > (0)::double precision) AND (job_summaries.seconds IS NOT NULL) AND (job_summaries.id = ANY (ARRAY( SELECT jobs.id
                           FROM public.jobs
                          WHERE ((jobs.sweep = s.id) AND (jobs.state = 'running'::text) AND (jobs.kind = p.kind))
                        UNION ALL
                        ( SELECT jobs.id
                           FROM public.jobs
                          WHERE ((jobs.sweep = s.id) AND (jobs.state = 'succeeded'::text) AND (jobs.kind = p.kind))
                          ORDER BY jobs.id DESC
                         LIMIT 100)))))) recent) t ON (true));
ALTER TABLE public.tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.uploads (
    id bigint NOT NULL,
    digest public.digest NOT NULL,
    uploader bigint,
    pinned_until timestamp with time zone DEFAULT (now() + '1 day'::interval)
);
ALTER TABLE public.uploads ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.uploads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wild_points (
    job bigint CONSTRAINT points_job_not_null NOT NULL,
    name text CONSTRAINT points_name_not_null NOT NULL COLLATE pg_catalog."C",
    step bigint CONSTRAINT points_step_not_null NOT NULL,
    attempt integer CONSTRAINT points_attempt_not_null NOT NULL,
    value double precision CONSTRAINT points_value_not_null NOT NULL,
    "time" bigint DEFAULT 0 CONSTRAINT points_time_not_null NOT NULL
);
ALTER TABLE public.workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
COPY public.annotations (sweep, job, tags, note, is_starred, archived_at) FROM stdin;
\.
COPY public.artifacts (run, path, digest) FROM stdin;
\.
COPY public.attempts (job, number, started_at, ended_at, reason, meeting, checkpoint, lines, progress, latest, platform, reported_at) FROM stdin;
3	1	2027-01-04 19:45:14.40622+00	2027-01-04 19:45:15.157245+00	\N	\N	\N	13	0.9291666666666667	{"train.loss": 0.5650976000733636, "validation.loss": 0.8263333129882813, "validation.accuracy": 0.5, "validation.macro_f1": 0.4563779357897005, "validation.micro_f1": 0.5, "validation.weighted_f1": 0.48475759534583057, "validation.macro_f1_no_neutral": 0.4294467787114846, "validation.micro_f1_no_neutral": 0.45901639344262296}	{"build": "0.1.0+23028385d517", "hardware": "AMD EPYC, 2 threads", "libraries": {"onednn": "3.13.4", "libtorch": "2.14.1"}}	2027-01-04 19:45:15.151655+00
2	1	2027-01-04 19:45:14.208306+00	2027-01-04 19:45:14.40622+00	\N	\N	\N	2	0	{}	{"build": "0.1.0+23028385d517", "hardware": "AMD EPYC, 2 threads", "libraries": {"onednn": "3.13.4", "libtorch": "2.14.1"}}	2027-01-04 19:45:14.404473+00
6	1	2027-01-04 19:45:15.386027+00	2027-01-04 19:45:15.725537+00	it was asked to give way	\N	49437984d15bde0fd6ffad5e86d08fa8d72d9b4f9a86d74cd473ad0958605dca	3	0	{"train.loss": 1.2103217585169854, "validation.loss": 1.122744369506836, "validation.accuracy": 0.4, "validation.macro_f1": 0.17203389830508475, "validation.micro_f1": 0.4, "validation.weighted_f1": 0.25466101694915255, "validation.macro_f1_no_neutral": 0.0625, "validation.micro_f1_no_neutral": 0.0975609756097561}	{"build": "0.1.0+23028385d517", "hardware": "AMD EPYC, 2 threads", "libraries": {"onednn": "3.13.4", "libtorch": "2.14.1"}}	2027-01-04 19:45:15.72524+00
\.
COPY public.datasets (id, name, digest, description, owner, project, added_at, removed_at) FROM stdin;
1	sample	44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f	{"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "shares": {"joy": {"overall": 0.18543046357615894, "where_present": 0.47863247863247865}, "anger": {"overall": 0.17549668874172186, "where_present": 0.5698924731182796}, "neutral": {"overall": 0.3509933774834437, "where_present": 0.4380165289256198}, "sadness": {"overall": 0.18543046357615894, "where_present": 0.5045045045045045}, "surprise": {"overall": 0.10264900662251655, "where_present": 0.23134328358208955}}, "splits": {"test": {"shift": 16, "classes": {"joy": 10, "anger": 10, "neutral": 17, "sadness": 9, "surprise": 5}, "inertia": 13, "speakers": 3, "contagion": 16, "dialogues": 10, "unlabelled": 0, "utterances": 51, "also_in_train": {"exactly": 0, "loosely": 0}, "dialogue_length": {"max": 6, "min": 5, "mean": 5.1, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.2, "median": 2.0}, "majority_baseline": {"accuracy": 0.3333333333333333, "macro_f1": 0.1, "micro_f1": 0.3333333333333333, "weighted_f1": 0.16666666666666666, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}, "train": {"shift": 39, "classes": {"joy": 34, "anger": 36, "neutral": 71, "sadness": 39, "surprise": 21}, "inertia": 75, "speakers": 3, "contagion": 78, "dialogues": 40, "unlabelled": 0, "utterances": 201, "dialogue_length": {"max": 6, "min": 4, "mean": 5.025, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.175, "median": 2.0}, "majority_baseline": {"accuracy": 0.35323383084577115, "macro_f1": 0.10441176470588236, "micro_f1": 0.35323383084577115, "weighted_f1": 0.18440883816213055, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}, "validation": {"shift": 12, "classes": {"joy": 12, "anger": 7, "neutral": 18, "sadness": 8, "surprise": 5}, "inertia": 15, "speakers": 3, "contagion": 18, "dialogues": 10, "unlabelled": 0, "utterances": 50, "also_in_train": {"exactly": 0, "loosely": 0}, "dialogue_length": {"max": 6, "min": 4, "mean": 5.0, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.3, "median": 2.0}, "majority_baseline": {"accuracy": 0.36, "macro_f1": 0.10588235294117647, "micro_f1": 0.36, "weighted_f1": 0.19058823529411764, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}}, "neutral": "neutral", "vectors": null, "majority": "neutral", "warnings": [], "benchmark": null, "usual_metric": "macro_f1", "missing_from_train": []}	1	\N	2027-01-04 19:45:14.045839+00	\N
\.
COPY public.encoders (name, revision, files, uploaded, added_at) FROM stdin;
\.
COPY public.experiments (id, project, tags, created_at) FROM stdin;
0	default	{}	2027-01-04 19:45:13.781214+00
\.
COPY public.jobs (id, sweep, kind, model, settings, config, seed, variants, inputs, needs, memory, state, reason, attempts, setbacks, files, result, reused_from, run) FROM stdin;
2	1	encode		{"encoder.dim": 8, "encoder.name": "ngrams", "encoder.seed": 1}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	0	[]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	\N	{"mib": 1024, "advice": "lower encoder.dim"}	succeeded	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	1	\N	\N
3	1	train	emotionic	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.0, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1}	b5ceb9931631ecfcada8a9d6bc851483bc0e2de93102f198d8a984801ed2f2fd	1	["default"]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	2	{"mib": 1024, "advice": "lower batch_size or hidden_size"}	succeeded	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	2	\N	\N
5	4	encode		{"encoder.dim": 8, "encoder.name": "ngrams", "encoder.seed": 1}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	0	[]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	\N	{"mib": 1024, "advice": "lower encoder.dim"}	succeeded	reused the features of job 2	0	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	1	\N	\N
6	4	train	emotionic	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.0, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1}	b5ceb9931631ecfcada8a9d6bc851483bc0e2de93102f198d8a984801ed2f2fd	1	["default"]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	5	{"mib": 1024, "advice": "lower batch_size or hidden_size"}	queued	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	\N	\N	\N
\.
COPY public.limited_projects (name, members) FROM stdin;
\.
COPY public.log_lines (job, attempt, number, line) FROM stdin;
2	1	1	encode on cpu in fp32: 1 × 2 threads
2	1	2	encoded 302 utterances with ngrams in 0.0 s
3	1	1	train on cpu in fp32: 1 × 2 threads
3	1	2	epoch 1/12  train.loss 1.5360  validation.macro_f1 0.2705
3	1	3	epoch 2/12  train.loss 1.2103  validation.macro_f1 0.1720
3	1	4	epoch 3/12  train.loss 1.0307  validation.macro_f1 0.2809
3	1	5	epoch 4/12  train.loss 0.9067  validation.macro_f1 0.3068
3	1	6	epoch 5/12  train.loss 0.8137  validation.macro_f1 0.2825
3	1	7	epoch 6/12  train.loss 0.7522  validation.macro_f1 0.4747
3	1	8	epoch 7/12  train.loss 0.6938  validation.macro_f1 0.4621
3	1	9	epoch 8/12  train.loss 0.6627  validation.macro_f1 0.5017
3	1	10	epoch 9/12  train.loss 0.6381  validation.macro_f1 0.5840
3	1	11	epoch 10/12  train.loss 0.6098  validation.macro_f1 0.5107
3	1	12	epoch 11/12  train.loss 0.5927  validation.macro_f1 0.4764
3	1	13	epoch 12/12  train.loss 0.5651  validation.macro_f1 0.4564
6	1	1	train on cpu in fp32: 1 × 2 threads
6	1	2	epoch 1/12  train.loss 1.5360  validation.macro_f1 0.2705
6	1	3	epoch 2/12  train.loss 1.2103  validation.macro_f1 0.1720
\.
COPY public.migrations (name) FROM stdin;
001_start.sql
002_search.sql
003_web.sql
004_mlflow.sql
\.
COPY public.points (job, name, step, attempt, value, "time") FROM stdin;
3	train.loss	1	1	1.5360098312150186	0
3	validation.loss	1	1	1.2948265075683594	0
3	validation.accuracy	1	1	0.42	0
3	validation.macro_f1	1	1	0.27045775357935065	0
3	validation.micro_f1	1	1	0.42	0
3	validation.weighted_f1	1	1	0.3304496874369833	0
3	validation.macro_f1_no_neutral	1	1	0.1915204678362573	0
3	validation.micro_f1_no_neutral	1	1	0.19047619047619047	0
3	train.loss	2	1	1.2103217585169854	0
3	validation.loss	2	1	1.122744369506836	0
3	validation.accuracy	2	1	0.4	0
3	validation.macro_f1	2	1	0.17203389830508475	0
3	validation.micro_f1	2	1	0.4	0
3	validation.weighted_f1	2	1	0.25466101694915255	0
3	validation.macro_f1_no_neutral	2	1	0.0625	0
3	validation.micro_f1_no_neutral	2	1	0.0975609756097561	0
3	train.loss	3	1	1.030722850590796	0
3	validation.loss	3	1	0.9941403961181641	0
3	validation.accuracy	3	1	0.5	0
3	validation.macro_f1	3	1	0.28090400165871865	0
3	validation.micro_f1	3	1	0.5	0
3	validation.weighted_f1	3	1	0.3614513788098694	0
3	validation.macro_f1_no_neutral	3	1	0.1813186813186813	0
3	validation.micro_f1_no_neutral	3	1	0.2978723404255319	0
3	train.loss	4	1	0.9066913661672108	0
3	validation.loss	4	1	0.9181639099121094	0
3	validation.accuracy	4	1	0.46	0
3	validation.macro_f1	4	1	0.30676691729323313	0
3	validation.micro_f1	4	1	0.46	0
3	validation.weighted_f1	4	1	0.3919298245614035	0
3	validation.macro_f1_no_neutral	4	1	0.18107769423558895	0
3	validation.micro_f1_no_neutral	4	1	0.20689655172413793	0
3	train.loss	5	1	0.8136582255956546	0
3	validation.loss	5	1	0.8844195556640625	0
3	validation.accuracy	5	1	0.4	0
3	validation.macro_f1	5	1	0.2824786324786325	0
3	validation.micro_f1	5	1	0.4	0
3	validation.weighted_f1	5	1	0.3422222222222222	0
3	validation.macro_f1_no_neutral	5	1	0.21207264957264957	0
3	validation.micro_f1_no_neutral	5	1	0.29508196721311475	0
3	train.loss	6	1	0.7522387907872745	0
3	validation.loss	6	1	0.8492310333251953	0
3	validation.accuracy	6	1	0.52	0
3	validation.macro_f1	6	1	0.4747305834262356	0
3	validation.micro_f1	6	1	0.52	0
3	validation.weighted_f1	6	1	0.5015235971757711	0
3	validation.macro_f1_no_neutral	6	1	0.44123931623931617	0
3	validation.micro_f1_no_neutral	6	1	0.4444444444444444	0
3	train.loss	7	1	0.6938378632958255	0
3	validation.loss	7	1	0.8447380828857421	0
3	validation.accuracy	7	1	0.5	0
3	validation.macro_f1	7	1	0.462082362082362	0
3	validation.micro_f1	7	1	0.5	0
3	validation.weighted_f1	7	1	0.4842113442113442	0
3	validation.macro_f1_no_neutral	7	1	0.4298756798756798	0
3	validation.micro_f1_no_neutral	7	1	0.42857142857142855	0
3	train.loss	8	1	0.6626987741954291	0
3	validation.loss	8	1	0.832516860961914	0
3	validation.accuracy	8	1	0.54	0
3	validation.macro_f1	8	1	0.5016994633273704	0
3	validation.micro_f1	8	1	0.54	0
3	validation.weighted_f1	8	1	0.5256231365533691	0
3	validation.macro_f1_no_neutral	8	1	0.47596153846153844	0
3	validation.micro_f1_no_neutral	8	1	0.49122807017543857	0
3	train.loss	9	1	0.6381318960616837	0
3	validation.loss	9	1	0.8094960021972656	0
3	validation.accuracy	9	1	0.58	0
3	validation.macro_f1	9	1	0.5839913826870349	0
3	validation.micro_f1	9	1	0.58	0
3	validation.weighted_f1	9	1	0.57880767724246	0
3	validation.macro_f1_no_neutral	9	1	0.581340579710145	0
3	validation.micro_f1_no_neutral	9	1	0.5714285714285714	0
3	train.loss	10	1	0.6097863040753265	0
3	validation.loss	10	1	0.859346923828125	0
3	validation.accuracy	10	1	0.6	0
3	validation.macro_f1	10	1	0.5106666666666666	0
3	validation.micro_f1	10	1	0.6	0
3	validation.weighted_f1	10	1	0.5525333333333333	0
3	validation.macro_f1_no_neutral	10	1	0.4583333333333333	0
3	validation.micro_f1_no_neutral	10	1	0.48	0
3	train.loss	11	1	0.5927310393224308	0
3	validation.loss	11	1	0.826958236694336	0
3	validation.accuracy	11	1	0.56	0
3	validation.macro_f1	11	1	0.47640692640692633	0
3	validation.micro_f1	11	1	0.56	0
3	validation.weighted_f1	11	1	0.5218181818181818	0
3	validation.macro_f1_no_neutral	11	1	0.4136904761904762	0
3	validation.micro_f1_no_neutral	11	1	0.42857142857142855	0
3	train.loss	12	1	0.5650976000733636	0
3	validation.loss	12	1	0.8263333129882813	0
3	validation.accuracy	12	1	0.5	0
3	validation.macro_f1	12	1	0.4563779357897005	0
3	validation.micro_f1	12	1	0.5	0
3	validation.weighted_f1	12	1	0.48475759534583057	0
3	validation.macro_f1_no_neutral	12	1	0.4294467787114846	0
3	validation.micro_f1_no_neutral	12	1	0.45901639344262296	0
6	train.loss	1	1	1.5360098312150186	0
6	validation.loss	1	1	1.2948265075683594	0
6	validation.accuracy	1	1	0.42	0
6	validation.macro_f1	1	1	0.27045775357935065	0
6	validation.micro_f1	1	1	0.42	0
6	validation.weighted_f1	1	1	0.3304496874369833	0
6	validation.macro_f1_no_neutral	1	1	0.1915204678362573	0
6	validation.micro_f1_no_neutral	1	1	0.19047619047619047	0
6	train.loss	2	1	1.2103217585169854	0
6	validation.loss	2	1	1.122744369506836	0
6	validation.accuracy	2	1	0.4	0
6	validation.macro_f1	2	1	0.17203389830508475	0
6	validation.micro_f1	2	1	0.4	0
6	validation.weighted_f1	2	1	0.25466101694915255	0
6	validation.macro_f1_no_neutral	2	1	0.0625	0
6	validation.micro_f1_no_neutral	2	1	0.0975609756097561	0
\.
COPY public.results (id, job, attempt, metrics, details, warnings, outputs, is_sifted, platform) FROM stdin;
1	2	1	{}	{"width": 8, "utterances": 302, "peak_rss_mb": 128.7109375}	[]	{"features.safetensors": "8c0b8e58c4777c4bec22cfa2b8a653489106bc0b5d0a7955d4ec4bd0de67d130"}	f	{"build": "0.1.0+23028385d517", "hardware": "AMD EPYC, 2 threads", "libraries": {"onednn": "3.13.4", "libtorch": "2.14.1"}}
2	3	1	{"test.loss": 1.1730040007946538, "test.accuracy": 0.49019607843137253, "test.macro_f1": 0.47060626549470363, "test.micro_f1": 0.49019607843137253, "validation.loss": 0.8094960021972656, "test.weighted_f1": 0.48019020093951487, "validation.accuracy": 0.58, "validation.macro_f1": 0.5839913826870349, "validation.micro_f1": 0.58, "validation.weighted_f1": 0.57880767724246, "test.macro_f1_no_neutral": 0.4549244985350462, "test.micro_f1_no_neutral": 0.4722222222222222, "validation.macro_f1_no_neutral": 0.581340579710145, "validation.micro_f1_no_neutral": 0.5714285714285714}	{"test": {"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "classes": {"joy": {"f1": 0.5882352941176471, "recall": 0.5, "support": 10, "precision": 0.7142857142857143}, "anger": {"f1": 0.23529411764705882, "recall": 0.2, "support": 10, "precision": 0.2857142857142857}, "neutral": {"f1": 0.5333333333333333, "recall": 0.47058823529411764, "support": 17, "precision": 0.6153846153846154}, "sadness": {"f1": 0.5517241379310345, "recall": 0.8888888888888888, "support": 9, "precision": 0.4}, "surprise": {"f1": 0.4444444444444444, "recall": 0.4, "support": 5, "precision": 0.5}}, "subsets": {"shift": {"classes": {"joy": {"f1": 0.6666666666666666, "recall": 0.5714285714285714, "support": 7, "precision": 0.8}, "anger": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "neutral": {"f1": 0.0, "recall": 0.0, "support": 3, "precision": 0.0}, "sadness": {"f1": 0.5, "recall": 1.0, "support": 3, "precision": 0.3333333333333333}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 1, "precision": 0.0}}, "metrics": {"accuracy": 0.4375, "macro_f1": 0.2333333333333333, "micro_f1": 0.4375, "weighted_f1": 0.38541666666666663, "macro_f1_no_neutral": 0.29166666666666663, "micro_f1_no_neutral": 0.4827586206896552}, "utterances": 16}, "inertia": {"classes": {"joy": {"f1": 0.6666666666666666, "recall": 1.0, "support": 1, "precision": 0.5}, "anger": {"f1": 0.4, "recall": 0.25, "support": 4, "precision": 1.0}, "neutral": {"f1": 0.6, "recall": 0.6, "support": 5, "precision": 0.6}, "sadness": {"f1": 0.75, "recall": 1.0, "support": 3, "precision": 0.6}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.6153846153846154, "macro_f1": 0.4833333333333333, "micro_f1": 0.6153846153846154, "weighted_f1": 0.5782051282051281, "macro_f1_no_neutral": 0.45416666666666666, "micro_f1_no_neutral": 0.625}, "utterances": 13}, "contagion": {"classes": {"joy": {"f1": 0.6666666666666666, "recall": 0.5, "support": 4, "precision": 1.0}, "anger": {"f1": 0.0, "recall": 0.0, "support": 4, "precision": 0.0}, "neutral": {"f1": 0.6153846153846154, "recall": 0.6666666666666666, "support": 6, "precision": 0.5714285714285714}, "sadness": {"f1": 0.6666666666666666, "recall": 1.0, "support": 2, "precision": 0.5}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.5, "macro_f1": 0.3897435897435897, "micro_f1": 0.5, "weighted_f1": 0.4807692307692308, "macro_f1_no_neutral": 0.3333333333333333, "micro_f1_no_neutral": 0.42105263157894735}, "utterances": 16}}, "confusion": [[2, 0, 4, 4, 0], [3, 5, 0, 2, 0], [1, 1, 8, 5, 2], [0, 0, 1, 8, 0], [1, 1, 0, 1, 2]]}, "ranks": 1, "device": "cpu", "epochs": 12, "precision": "fp32", "best_epoch": 9, "validation": {"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "classes": {"joy": {"f1": 0.6086956521739131, "recall": 0.5833333333333334, "support": 12, "precision": 0.6363636363636364}, "anger": {"f1": 0.8, "recall": 0.8571428571428571, "support": 7, "precision": 0.75}, "neutral": {"f1": 0.5945945945945946, "recall": 0.6111111111111112, "support": 18, "precision": 0.5789473684210527}, "sadness": {"f1": 0.25, "recall": 0.25, "support": 8, "precision": 0.25}, "surprise": {"f1": 0.6666666666666666, "recall": 0.6, "support": 5, "precision": 0.75}}, "subsets": {"shift": {"classes": {"joy": {"f1": 0.6, "recall": 0.5, "support": 6, "precision": 0.75}, "anger": {"f1": 0.8, "recall": 0.6666666666666666, "support": 3, "precision": 1.0}, "neutral": {"f1": 0.0, "recall": 0.0, "support": 1, "precision": 0.0}, "sadness": {"f1": 1.0, "recall": 1.0, "support": 2, "precision": 1.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.5833333333333334, "macro_f1": 0.48, "micro_f1": 0.5833333333333334, "weighted_f1": 0.6666666666666666, "macro_f1_no_neutral": 0.6, "micro_f1_no_neutral": 0.7}, "utterances": 12}, "inertia": {"classes": {"joy": {"f1": 0.6666666666666666, "recall": 1.0, "support": 2, "precision": 0.5}, "anger": {"f1": 1.0, "recall": 1.0, "support": 3, "precision": 1.0}, "neutral": {"f1": 0.7692307692307693, "recall": 0.625, "support": 8, "precision": 1.0}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.6666666666666666, "macro_f1": 0.4871794871794871, "micro_f1": 0.6666666666666666, "weighted_f1": 0.6991452991452991, "macro_f1_no_neutral": 0.41666666666666663, "micro_f1_no_neutral": 0.5882352941176471}, "utterances": 15}, "contagion": {"classes": {"joy": {"f1": 0.8, "recall": 0.8, "support": 5, "precision": 0.8}, "anger": {"f1": 1.0, "recall": 1.0, "support": 2, "precision": 1.0}, "neutral": {"f1": 0.7058823529411765, "recall": 0.6666666666666666, "support": 9, "precision": 0.75}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.6666666666666666, "macro_f1": 0.5011764705882353, "micro_f1": 0.6666666666666666, "weighted_f1": 0.6862745098039216, "macro_f1_no_neutral": 0.45, "micro_f1_no_neutral": 0.631578947368421}, "utterances": 18}}, "confusion": [[6, 0, 0, 0, 1], [0, 7, 5, 0, 0], [0, 1, 11, 6, 0], [1, 3, 2, 2, 0], [1, 0, 1, 0, 3]]}, "peak_rss_mb": 142.66015625, "train_seconds": 0.5199902609999997, "train_utterances": 2412}	[]	{"predictions.json": "4ab66ed2fd16991df4ff6238cab2dcc9070a52c2f5f5907813d87426ac452df0", "weights.safetensors": "93b4407b65a08389340a3b279b653b29e5bcee0271b572274f7982bbeb17cd3e"}	f	{"build": "0.1.0+23028385d517", "hardware": "AMD EPYC, 2 threads", "libraries": {"onednn": "3.13.4", "libtorch": "2.14.1"}}
\.
COPY public.runs (id, experiment, owner, dataset, name, status, start_time, end_time, params, tags, metrics, inputs, heard_at, is_deleted, deleted_from) FROM stdin;
\.
COPY public.scheduler (only_row, epoch) FROM stdin;
t	1
\.
COPY public.sessions (digest, token, is_ticket, expires_at) FROM stdin;
061ebb31bd1c63d6843c3c138c9bc6a357a41a3d51dcb15814aa3e6f95322823	1	t	2027-01-05 19:45:13.876354+00
\.
COPY public.shares (job, attempt, worker, placement, reports) FROM stdin;
2	1	1	{"ranks": 1, "slots": [0], "yields": false, "attempt": {"job": 2, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	2
3	1	1	{"ranks": 1, "slots": [0], "yields": false, "attempt": {"job": 3, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	26
6	1	1	{"ranks": 1, "slots": [0], "yields": false, "attempt": {"job": 6, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	9
\.
COPY public.standings (sweep, config, job, n, merit, state, model, variants, facts, metrics, slack) FROM stdin;
1	b5ceb9931631ecfcada8a9d6bc851483bc0e2de93102f198d8a984801ed2f2fd	3	1	0.5839913826870349	succeeded	emotionic	["default"]	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.0, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "validation.loss": 0.8094960021972656, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1, "validation.accuracy": 0.58, "validation.macro_f1": 0.5839913826870349, "validation.micro_f1": 0.58, "validation.weighted_f1": 0.57880767724246, "validation.macro_f1_no_neutral": 0.581340579710145, "validation.micro_f1_no_neutral": 0.5714285714285714}	\N	0
4	b5ceb9931631ecfcada8a9d6bc851483bc0e2de93102f198d8a984801ed2f2fd	6	0	\N	queued	emotionic	["default"]	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.0, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1}	\N	0
\.
COPY public.sweeps (id, name, project, dataset, definition, objective, variants, encoders, warnings, priority, ranks, device, "precision", owner, max_parallel, paused, keeps_all_weights, idempotency_key, submitted_at, file, fingerprint, version, method, strategy, upcoming, ending, is_cancelled, reuses) FROM stdin;
1	stored	default	1	{"name": "stored", "model": "emotionic", "reuse": false, "dataset": "sample", "settings": {"lr": 0.003, "heads": 2, "epochs": 12, "dropout": 0, "precision": "fp32", "batch_size": 1, "encoder.dim": 8, "hidden_size": 4, "encoder.name": "ngrams", "attention_layers": 1, "recurrence_layers": 1}}	{"goal": "maximize", "metric": "validation.macro_f1"}	["default"]	{}	[]	0	1	cpu	fp32	1	\N	\N	f	\N	2027-01-04 19:45:14.082346+00	name: "stored"\nmodel: "emotionic"\ndataset: "sample"\nreuse: false\nsettings:\n  lr: 0.003\n  heads: 2\n  epochs: 12\n  dropout: 0\n  precision: "fp32"\n  batch_size: 1\n  encoder.dim: 8\n  hidden_size: 4\n  encoder.name: "ngrams"\n  attention_layers: 1\n  recurrence_layers: 1\n	58c1eb8cb68c457c0990077ac69f3109	0	grid	\N	0	\N	f	f
4	stored	default	1	{"name": "stored", "model": "emotionic", "reuse": false, "dataset": "sample", "settings": {"lr": 0.003, "heads": 2, "epochs": 12, "dropout": 0, "precision": "fp32", "batch_size": 1, "encoder.dim": 8, "hidden_size": 4, "encoder.name": "ngrams", "attention_layers": 1, "recurrence_layers": 1}}	{"goal": "maximize", "metric": "validation.macro_f1"}	["default"]	{}	[]	0	1	cpu	fp32	1	\N	admin paused it	f	\N	2027-01-04 19:45:15.382417+00	name: "stored"\nmodel: "emotionic"\ndataset: "sample"\nreuse: false\nsettings:\n  lr: 0.003\n  heads: 2\n  epochs: 12\n  dropout: 0\n  precision: "fp32"\n  batch_size: 1\n  encoder.dim: 8\n  hidden_size: 4\n  encoder.name: "ngrams"\n  attention_layers: 1\n  recurrence_layers: 1\n	58c1eb8cb68c457c0990077ac69f3109	0	grid	\N	0	\N	f	f
\.
COPY public.tallies (sweep, kind, state, jobs, changed_at) FROM stdin;
1	encode	queued	0	2027-01-04 19:45:14.209653+00
1	encode	running	0	2027-01-04 19:45:14.407124+00
1	encode	succeeded	1	2027-01-04 19:45:14.407142+00
1	train	queued	0	2027-01-04 19:45:14.407786+00
1	train	running	0	2027-01-04 19:45:15.158013+00
1	train	succeeded	1	2027-01-04 19:45:15.15803+00
4	encode	queued	0	2027-01-04 19:45:15.386818+00
4	encode	succeeded	1	2027-01-04 19:45:15.38683+00
4	train	queued	1	2027-01-04 19:45:15.726114+00
4	train	running	0	2027-01-04 19:45:15.726131+00
\.
COPY public.tokens (id, owner, name, digest, is_for_worker, is_from_file, created_at) FROM stdin;
1	1	admin.token	308e2c89d579462a837a0b38adeb14625acde4ce7936d6b83b202de4e3d217cf	f	t	2027-01-04 19:45:13.839424+00
\.
COPY public.uploads (id, digest, uploader, pinned_until) FROM stdin;
1	44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f	1	2027-01-05 19:45:14.022969+00
2	8c0b8e58c4777c4bec22cfa2b8a653489106bc0b5d0a7955d4ec4bd0de67d130	1	\N
3	4ab66ed2fd16991df4ff6238cab2dcc9070a52c2f5f5907813d87426ac452df0	1	\N
4	93b4407b65a08389340a3b279b653b29e5bcee0271b572274f7982bbeb17cd3e	1	\N
5	49437984d15bde0fd6ffad5e86d08fa8d72d9b4f9a86d74cd473ad0958605dca	1	\N
\.
COPY public.users (id, name, role, removed_at) FROM stdin;
1	admin	admin	\N
\.
COPY public.wild_points (job, name, step, attempt, value, "time") FROM stdin;
\.
COPY public.workers (id, public_key, name, incarnation, capacity, token, is_drained) FROM stdin;
1	igTKik>=}DBNY:o^}@y$eW#/TH!MN&U8Nyf=ahQJ	vm	1	{"bf16": true, "slots": 1, "spans": false, "units": 1, "device": "cpu", "memory_mib": 24102}	1	f
\.
SELECT pg_catalog.setval('public.datasets_id_seq', 1, true);
SELECT pg_catalog.setval('public.experiments_id_seq', 1, false);
SELECT pg_catalog.setval('public.ids', 6, true);
SELECT pg_catalog.setval('public.results_id_seq', 2, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);
SELECT pg_catalog.setval('public.uploads_id_seq', 5, true);
SELECT pg_catalog.setval('public.users_id_seq', 1, true);
SELECT pg_catalog.setval('public.workers_id_seq', 1, true);
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_job_key UNIQUE (job);
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_sweep_key UNIQUE (sweep);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (run, path);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (job, number);
ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.encoders
    ADD CONSTRAINT encoders_pkey PRIMARY KEY (name, revision);
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_project_key UNIQUE (project);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.limited_projects
    ADD CONSTRAINT limited_projects_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.log_lines
    ADD CONSTRAINT log_lines_pkey PRIMARY KEY (job, attempt, number);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT one_job_for_a_config_and_seed UNIQUE NULLS NOT DISTINCT (sweep, config, seed, run);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT one_result_for_an_attempt UNIQUE (job, attempt);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT one_sweep_for_a_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY public.points
    ADD CONSTRAINT points_pkey PRIMARY KEY (job, name, step, attempt, "time", value);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scheduler
    ADD CONSTRAINT scheduler_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (job, attempt, worker);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (sweep, config);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (sweep, kind, state);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_name_key UNIQUE (name);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wild_points
    ADD CONSTRAINT wild_points_pkey PRIMARY KEY (job, name, step, attempt, "time", value);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_public_key_key UNIQUE (public_key);
CREATE INDEX attempts_with_a_checkpoint ON public.attempts USING btree (job) WHERE (checkpoint IS NOT NULL);
CREATE INDEX best_standings ON public.standings USING btree (sweep, n DESC, merit DESC, job) WHERE (tier = 0);
CREATE INDEX deleted_runs ON public.runs USING btree (deleted_from) WHERE (deleted_from IS NOT NULL);
CREATE INDEX finished_jobs_by_config ON public.jobs USING btree (config, seed) WHERE (state = 'succeeded'::text);
CREATE INDEX jobs_by_need ON public.jobs USING btree (needs) WHERE (needs IS NOT NULL);
CREATE INDEX jobs_by_result ON public.jobs USING btree (result) WHERE (result IS NOT NULL);
CREATE INDEX jobs_by_state ON public.jobs USING btree (sweep, state, id);
CREATE UNIQUE INDEX one_dataset_for_a_name ON public.datasets USING btree (name) WHERE (removed_at IS NULL);
CREATE UNIQUE INDEX one_open_attempt_for_a_job ON public.attempts USING btree (job) WHERE (ended_at IS NULL);
CREATE UNIQUE INDEX one_sweep_for_like_runs ON public.sweeps USING btree (owner, project, name, dataset) NULLS NOT DISTINCT WHERE (method = 'logged'::text);
CREATE UNIQUE INDEX one_token_from_the_file ON public.tokens USING btree (is_from_file) WHERE is_from_file;
CREATE UNIQUE INDEX one_upload_for_a_name ON public.encoders USING btree (name) WHERE uploaded;
CREATE INDEX standings_by_merit ON public.standings USING btree (sweep, tier, merit DESC, job);
CREATE INDEX sweeps_by_name ON public.sweeps USING btree (name);
CREATE INDEX unfinished_jobs ON public.jobs USING btree (id) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));
CREATE INDEX unsifted_results ON public.results USING btree (id) WHERE (NOT is_sifted);
CREATE INDEX uploads_by_digest ON public.uploads USING btree (digest);
CREATE TRIGGER each_project_is_an_experiment AFTER INSERT OR UPDATE OF project ON public.sweeps FOR EACH ROW EXECUTE FUNCTION public.add_experiment();
CREATE TRIGGER jobs_are_added AFTER INSERT ON public.jobs REFERENCING NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION public.follow_jobs();
CREATE TRIGGER jobs_are_changed AFTER UPDATE ON public.jobs REFERENCING OLD TABLE AS departed NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION public.follow_jobs();
CREATE TRIGGER jobs_are_deleted AFTER DELETE ON public.jobs REFERENCING OLD TABLE AS departed FOR EACH STATEMENT EXECUTE FUNCTION public.follow_jobs();
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_sweep_fkey FOREIGN KEY (sweep) REFERENCES public.sweeps(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_run_fkey FOREIGN KEY (run) REFERENCES public.runs(id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT datasets_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_needs_fkey FOREIGN KEY (needs) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_result_fkey FOREIGN KEY (result) REFERENCES public.results(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_run_fkey FOREIGN KEY (run) REFERENCES public.runs(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_sweep_fkey FOREIGN KEY (sweep) REFERENCES public.sweeps(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_job_attempt_fkey FOREIGN KEY (job, attempt) REFERENCES public.attempts(job, number);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_dataset_fkey FOREIGN KEY (dataset) REFERENCES public.datasets(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_deleted_from_fkey FOREIGN KEY (deleted_from) REFERENCES public.sweeps(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_experiment_fkey FOREIGN KEY (experiment) REFERENCES public.experiments(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_fkey FOREIGN KEY (token) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_job_attempt_fkey FOREIGN KEY (job, attempt) REFERENCES public.attempts(job, number);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_worker_fkey FOREIGN KEY (worker) REFERENCES public.workers(id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_sweep_fkey FOREIGN KEY (sweep) REFERENCES public.sweeps(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_dataset_fkey FOREIGN KEY (dataset) REFERENCES public.datasets(id);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_sweep_fkey FOREIGN KEY (sweep) REFERENCES public.sweeps(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_uploader_fkey FOREIGN KEY (uploader) REFERENCES public.users(id);
