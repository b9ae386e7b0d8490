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
SET default_tablespace = '';
SET default_table_access_method = heap;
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
    dataset bigint NOT NULL,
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
    CONSTRAINT device_is_known CHECK ((device = ANY (ARRAY['cpu'::text, 'gpu'::text]))),
    CONSTRAINT has_a_rank CHECK ((ranks >= 1)),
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
     s.submitted_at
    FROM (public.sweeps s
      JOIN public.datasets d ON ((d.id = s.dataset)))
   WHERE (public.sees(visible_sweeps.who, s.project) AND public.sees(visible_sweeps.who, d.project));
END;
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
    latest jsonb DEFAULT '{}'::jsonb NOT NULL
);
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
    CONSTRAINT kind_is_known CHECK ((kind = ANY (ARRAY['train'::text, 'encode'::text]))),
    CONSTRAINT only_training_needs_features CHECK (((kind = 'train'::text) OR (needs IS NULL))),
    CONSTRAINT state_is_known CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'diverged'::text, 'failed'::text, 'cancelled'::text]))),
    CONSTRAINT success_has_a_result CHECK (((state = 'succeeded'::text) = (result IS NOT NULL)))
);
CREATE TABLE public.results (
    id bigint NOT NULL,
    job bigint NOT NULL,
    attempt integer NOT NULL,
    metrics jsonb NOT NULL,
    details jsonb NOT NULL,
    warnings jsonb NOT NULL,
    outputs jsonb NOT NULL,
    is_sifted boolean DEFAULT false NOT NULL
);
CREATE VIEW public.features AS
 SELECT r.id AS result,
    (j.inputs ->> 'dataset.json'::text) AS dataset,
    (r.outputs ->> 'features.safetensors'::text) AS file
   FROM (public.results r
     JOIN public.jobs j ON ((j.id = r.job)))
  WHERE (r.outputs ? 'features.safetensors'::text);
CREATE VIEW public.job_summaries AS
 SELECT j.id,
    j.sweep,
    j.kind,
    j.state,
    j.reason,
    j.attempts,
    j.settings,
    j.variants,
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
    public.workers_of(a.job, a.number) AS worker
   FROM ((public.jobs j
     LEFT JOIN public.results r ON ((r.id = j.result)))
     LEFT JOIN public.attempts a ON (((a.job = j.id) AND (a.number = j.attempts) AND (j.state <> 'queued'::text))));
CREATE TABLE public.log_lines (
    job bigint NOT NULL,
    attempt integer NOT NULL,
    number bigint NOT NULL,
    line text NOT NULL
);
CREATE TABLE public.migrations (
    name text NOT NULL
);
CREATE TABLE public.points (
    job bigint NOT NULL,
    name text NOT NULL,
    step integer NOT NULL,
    attempt integer NOT NULL,
    value double precision NOT NULL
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
CREATE VIEW public.sweep_summaries AS
 SELECT s.id,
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
    t.counts,
    s.max_parallel,
    s.paused,
    ( SELECT users.name
           FROM public.users
          WHERE (users.id = s.owner)) AS owner,
        CASE
            WHEN ((t.unfinished > (0)::numeric) AND (s.paused IS NOT NULL)) THEN 'paused'::text
            WHEN ((t.unfinished > (0)::numeric) AND (t.unfinished = t.queued)) THEN 'queued'::text
            WHEN (t.unfinished > (0)::numeric) THEN 'running'::text
            WHEN (t.cancelled > (0)::numeric) THEN 'cancelled'::text
            WHEN ((t.failed > (0)::numeric) OR (t.trained = (0)::numeric)) THEN 'failed'::text
            ELSE 'succeeded'::text
        END AS state,
    t.phase,
    t.progress,
    t.seconds_left
   FROM (public.sweeps s
     JOIN public.datasets d ON ((d.id = s.dataset))),
    LATERAL ( WITH kinds AS (
                 SELECT job_summaries.kind,
                    count(*) AS jobs,
                    count(*) FILTER (WHERE (job_summaries.state = 'queued'::text)) AS queued,
                    count(*) FILTER (WHERE (job_summaries.state = 'running'::text)) AS running,
                    count(*) FILTER (WHERE (job_summaries.state = 'succeeded'::text)) AS succeeded,
                    count(*) FILTER (WHERE (job_summaries.state = 'diverged'::text)) AS diverged,
                    count(*) FILTER (WHERE (job_summaries.state = 'failed'::text)) AS failed,
                    count(*) FILTER (WHERE (job_summaries.state = 'cancelled'::text)) AS cancelled,
                    sum(job_summaries.progress) AS done,
                    (sum(job_summaries.seconds) FILTER (WHERE ((job_summaries.state = ANY (ARRAY['running'::text, 'succeeded'::text])) AND (job_summaries.progress > (0)::double precision))) / sum(job_summaries.progress) FILTER (WHERE ((job_summaries.state = ANY (ARRAY['running'::text, 'succeeded'::text])) AND (job_summaries.progress > (0)::double precision) AND (job_summaries.seconds IS NOT NULL)))) AS pace
                   FROM public.job_summaries
                  WHERE (job_summaries.sweep = s.id)
                  GROUP BY job_summaries.kind
                ), phase AS (
                 SELECT kinds.kind,
                    kinds.jobs,
                    kinds.queued,
                    kinds.running,
                    kinds.succeeded,
                    kinds.diverged,
                    kinds.failed,
                    kinds.cancelled,
                    kinds.done,
                    kinds.pace
                   FROM kinds
                  ORDER BY ((kinds.kind = 'train'::text) AND (kinds.queued < kinds.jobs)) DESC, ((kinds.queued + kinds.running) > 0) DESC, kinds.kind
                 LIMIT 1
                )
         SELECT sum(k.queued) AS queued,
            sum((k.queued + k.running)) AS unfinished,
            sum(k.failed) AS failed,
            sum(k.cancelled) AS cancelled,
            sum(k.succeeded) FILTER (WHERE (k.kind = 'train'::text)) AS trained,
            jsonb_object_agg(k.kind, (((to_jsonb(k.*) - 'kind'::text) - 'done'::text) - 'pace'::text)) AS counts,
            p.kind AS phase,
            (p.done / (p.jobs)::double precision) AS progress,
            ((p.pace * ((p.jobs)::double precision - p.done)) / (NULLIF(p.running, 0))::double precision) AS seconds_left
           FROM kinds k,
            phase p
          GROUP BY p.kind, p.done, p.jobs, p.pace, p.running) t;
CREATE TABLE public.tokens (
    id bigint NOT NULL,
    owner bigint NOT NULL,
    name text NOT NULL,
    digest public.digest NOT NULL,
    is_for_worker boolean DEFAULT false NOT NULL,
    is_from_file boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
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
ALTER TABLE public.workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
COPY public.attempts (job, number, started_at, ended_at, reason, meeting, checkpoint, lines, progress, latest) FROM stdin;
6	1	2027-01-04 13:20:38.196006+00	2027-01-04 13:20:38.620109+00	it was asked to give way	\N	e2ec4c946f62400234d46ad8596f79c49bd27cea93dc132833bc35d27ec4ab80	9	0	{"train.loss": 0.7728439255140314, "validation.loss": 0.8197119903564453, "validation.accuracy": 0.54, "validation.macro_f1": 0.4876135820181731, "validation.micro_f1": 0.54, "validation.weighted_f1": 0.5208417025346723, "validation.macro_f1_no_neutral": 0.4509803921568627, "validation.micro_f1_no_neutral": 0.4745762711864407}
3	1	2027-01-04 13:20:37.543998+00	2027-01-04 13:20:38.02262+00	\N	\N	\N	13	0	{"train.loss": 0.7390531473491916, "validation.loss": 0.7931619262695313, "validation.accuracy": 0.56, "validation.macro_f1": 0.5310256410256411, "validation.micro_f1": 0.56, "validation.weighted_f1": 0.5365641025641026, "validation.macro_f1_no_neutral": 0.5012820512820513, "validation.micro_f1_no_neutral": 0.5}
2	1	2027-01-04 13:20:37.344004+00	2027-01-04 13:20:37.543998+00	\N	\N	\N	2	0	{}
\.
COPY public.datasets (id, name, digest, description, owner, project, added_at, removed_at) FROM stdin;
1	sample	44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f	{"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "shares": {"joy": {"overall": 0.18543046357615894, "where_present": 0.47863247863247865}, "anger": {"overall": 0.17549668874172186, "where_present": 0.5698924731182796}, "neutral": {"overall": 0.3509933774834437, "where_present": 0.4380165289256198}, "sadness": {"overall": 0.18543046357615894, "where_present": 0.5045045045045045}, "surprise": {"overall": 0.10264900662251655, "where_present": 0.23134328358208955}}, "splits": {"test": {"shift": 16, "classes": {"joy": 10, "anger": 10, "neutral": 17, "sadness": 9, "surprise": 5}, "inertia": 13, "speakers": 3, "contagion": 16, "dialogues": 10, "unlabelled": 0, "utterances": 51, "also_in_train": {"exactly": 0, "loosely": 0}, "dialogue_length": {"max": 6, "min": 5, "mean": 5.1, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.2, "median": 2.0}, "majority_baseline": {"accuracy": 0.3333333333333333, "macro_f1": 0.1, "micro_f1": 0.3333333333333333, "weighted_f1": 0.16666666666666666, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}, "train": {"shift": 39, "classes": {"joy": 34, "anger": 36, "neutral": 71, "sadness": 39, "surprise": 21}, "inertia": 75, "speakers": 3, "contagion": 78, "dialogues": 40, "unlabelled": 0, "utterances": 201, "dialogue_length": {"max": 6, "min": 4, "mean": 5.025, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.175, "median": 2.0}, "majority_baseline": {"accuracy": 0.35323383084577115, "macro_f1": 0.10441176470588236, "micro_f1": 0.35323383084577115, "weighted_f1": 0.18440883816213055, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}, "validation": {"shift": 12, "classes": {"joy": 12, "anger": 7, "neutral": 18, "sadness": 8, "surprise": 5}, "inertia": 15, "speakers": 3, "contagion": 18, "dialogues": 10, "unlabelled": 0, "utterances": 50, "also_in_train": {"exactly": 0, "loosely": 0}, "dialogue_length": {"max": 6, "min": 4, "mean": 5.0, "median": 5.0}, "dialogue_speakers": {"max": 3, "min": 2, "mean": 2.3, "median": 2.0}, "majority_baseline": {"accuracy": 0.36, "macro_f1": 0.10588235294117647, "micro_f1": 0.36, "weighted_f1": 0.19058823529411764, "macro_f1_no_neutral": 0.0, "micro_f1_no_neutral": 0.0}}}, "neutral": "neutral", "vectors": null, "majority": "neutral", "warnings": [], "benchmark": null, "usual_metric": "macro_f1", "missing_from_train": []}	1	\N	2027-01-04 13:20:37.318694+00	\N
\.
COPY public.encoders (name, revision, files, uploaded, added_at) FROM stdin;
\.
COPY public.jobs (id, sweep, kind, model, settings, config, seed, variants, inputs, needs, memory, state, reason, attempts, setbacks, files, result) FROM stdin;
2	1	encode		{"encoder.dim": 8, "encoder.name": "ngrams", "encoder.seed": 1}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	0	[]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	\N	{"mib": 1024, "advice": "lower encoder.dim"}	succeeded	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	1
3	1	train	emotionic	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.3, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1}	341859c0159f2ed17888ded52b9bbba0bb8d103790385ea25705cb3a5b479b35	1	["default"]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	2	{"mib": 1024, "advice": "lower batch_size or hidden_size"}	succeeded	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	2
5	4	encode		{"encoder.dim": 8, "encoder.name": "ngrams", "encoder.seed": 1}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	0	[]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	\N	{"mib": 1024, "advice": "lower encoder.dim"}	succeeded	reused the features of job 2	0	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	1
6	4	train	emotionic	{"lr": 0.003, "heads": 2, "causal": true, "crf_lr": 0.009, "decode": "viterbi", "epochs": 12, "decoder": "skipcrf", "dropout": 0.3, "mu_self": 3.0, "mu_other": 0.0, "patience": 20, "attention": "immha", "contagion": "every_turn", "grad_clip": 0.0, "precision": "fp32", "batch_size": 1, "gamma_self": 1.0, "recurrence": "diagru", "encoder.dim": 8, "gamma_other": 2.0, "hidden_size": 4, "encoder.name": "ngrams", "encoder.seed": 1, "weight_decay": 0.0001, "attention_layers": 1, "attention_scaled": false, "recurrence_layers": 1}	341859c0159f2ed17888ded52b9bbba0bb8d103790385ea25705cb3a5b479b35	1	["default"]	{"dataset.json": "44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f"}	5	{"mib": 1024, "advice": "lower batch_size or hidden_size"}	queued	\N	1	{"delays": 0, "crashes": 0, "squeeze": 0}	869cf6032e18b2d4ff98ea74d2ccb6f2ceb253c59ceade377ccde02796f9ef75	\N
\.
COPY public.limited_projects (name, members) FROM stdin;
\.
COPY public.log_lines (job, attempt, number, line) FROM stdin;
2	1	1	encode on cpu in fp32: 1 × 2 threads
2	1	2	encoded 302 utterances with ngrams in 0.0 s
3	1	1	train on cpu in fp32: 1 × 1 threads
3	1	2	epoch 1/12  train.loss 1.5502  validation.macro_f1 0.3132
3	1	3	epoch 2/12  train.loss 1.2576  validation.macro_f1 0.2363
3	1	4	epoch 3/12  train.loss 1.0844  validation.macro_f1 0.2977
3	1	5	epoch 4/12  train.loss 0.9923  validation.macro_f1 0.4879
3	1	6	epoch 5/12  train.loss 0.8995  validation.macro_f1 0.3957
3	1	7	epoch 6/12  train.loss 0.8489  validation.macro_f1 0.5345
3	1	8	epoch 7/12  train.loss 0.8278  validation.macro_f1 0.4800
3	1	9	epoch 8/12  train.loss 0.7728  validation.macro_f1 0.4876
3	1	10	epoch 9/12  train.loss 0.7338  validation.macro_f1 0.5217
3	1	11	epoch 10/12  train.loss 0.7484  validation.macro_f1 0.5440
3	1	12	epoch 11/12  train.loss 0.7148  validation.macro_f1 0.5433
3	1	13	epoch 12/12  train.loss 0.7391  validation.macro_f1 0.5310
6	1	1	train on cpu in fp32: 1 × 1 threads
6	1	2	epoch 1/12  train.loss 1.5502  validation.macro_f1 0.3132
6	1	3	epoch 2/12  train.loss 1.2576  validation.macro_f1 0.2363
6	1	4	epoch 3/12  train.loss 1.0844  validation.macro_f1 0.2977
6	1	5	epoch 4/12  train.loss 0.9923  validation.macro_f1 0.4879
6	1	6	epoch 5/12  train.loss 0.8995  validation.macro_f1 0.3957
6	1	7	epoch 6/12  train.loss 0.8489  validation.macro_f1 0.5345
6	1	8	epoch 7/12  train.loss 0.8278  validation.macro_f1 0.4800
6	1	9	epoch 8/12  train.loss 0.7728  validation.macro_f1 0.4876
\.
COPY public.migrations (name) FROM stdin;
001_start.sql
\.
COPY public.points (job, name, step, attempt, value) FROM stdin;
3	train.loss	1	1	1.550219483636505
3	validation.loss	1	1	1.297958526611328
3	validation.accuracy	1	1	0.46
3	validation.macro_f1	1	1	0.3131851851851852
3	validation.micro_f1	1	1	0.46
3	validation.weighted_f1	1	1	0.3881777777777778
3	validation.macro_f1_no_neutral	1	1	0.23148148148148145
3	validation.micro_f1_no_neutral	1	1	0.28
3	train.loss	2	1	1.2575687389468673
3	validation.loss	2	1	1.1324983978271483
3	validation.accuracy	2	1	0.44
3	validation.macro_f1	2	1	0.236319612590799
3	validation.micro_f1	2	1	0.44
3	validation.weighted_f1	2	1	0.3282324455205811
3	validation.macro_f1_no_neutral	2	1	0.14285714285714285
3	validation.micro_f1_no_neutral	2	1	0.1951219512195122
3	train.loss	3	1	1.0844299164577502
3	validation.loss	3	1	1.0173562622070313
3	validation.accuracy	3	1	0.5
3	validation.macro_f1	3	1	0.2977443609022556
3	validation.micro_f1	3	1	0.5
3	validation.weighted_f1	3	1	0.39308270676691726
3	validation.macro_f1_no_neutral	3	1	0.21428571428571427
3	validation.micro_f1_no_neutral	3	1	0.32558139534883723
3	train.loss	4	1	0.9922994737008318
3	validation.loss	4	1	0.9307831573486328
3	validation.accuracy	4	1	0.6
3	validation.macro_f1	4	1	0.4878787878787879
3	validation.micro_f1	4	1	0.6
3	validation.weighted_f1	4	1	0.5415151515151515
3	validation.macro_f1_no_neutral	4	1	0.41666666666666663
3	validation.micro_f1_no_neutral	4	1	0.4642857142857143
3	train.loss	5	1	0.8994520196867226
3	validation.loss	5	1	0.899349365234375
3	validation.accuracy	5	1	0.52
3	validation.macro_f1	5	1	0.3957237884067152
3	validation.micro_f1	5	1	0.52
3	validation.weighted_f1	5	1	0.4680171048463731
3	validation.macro_f1_no_neutral	5	1	0.28733766233766234
3	validation.micro_f1_no_neutral	5	1	0.3050847457627119
3	train.loss	6	1	0.848897753663324
3	validation.loss	6	1	0.867124252319336
3	validation.accuracy	6	1	0.56
3	validation.macro_f1	6	1	0.5344941524281552
3	validation.micro_f1	6	1	0.56
3	validation.weighted_f1	6	1	0.5620003478109648
3	validation.macro_f1_no_neutral	6	1	0.5095811051693404
3	validation.micro_f1_no_neutral	6	1	0.5084745762711864
3	train.loss	7	1	0.827824758653024
3	validation.loss	7	1	0.8387882995605469
3	validation.accuracy	7	1	0.54
3	validation.macro_f1	7	1	0.47999152093269737
3	validation.micro_f1	7	1	0.54
3	validation.weighted_f1	7	1	0.5199219925808162
3	validation.macro_f1_no_neutral	7	1	0.4243137254901961
3	validation.micro_f1_no_neutral	7	1	0.4444444444444444
3	train.loss	8	1	0.7728439255140314
3	validation.loss	8	1	0.8197119903564453
3	validation.accuracy	8	1	0.54
3	validation.macro_f1	8	1	0.4876135820181731
3	validation.micro_f1	8	1	0.54
3	validation.weighted_f1	8	1	0.5208417025346723
3	validation.macro_f1_no_neutral	8	1	0.4509803921568627
3	validation.micro_f1_no_neutral	8	1	0.4745762711864407
3	train.loss	9	1	0.7337809700277907
3	validation.loss	9	1	0.7927287292480468
3	validation.accuracy	9	1	0.56
3	validation.macro_f1	9	1	0.5217391304347826
3	validation.micro_f1	9	1	0.56
3	validation.weighted_f1	9	1	0.5391304347826087
3	validation.macro_f1_no_neutral	9	1	0.5
3	validation.micro_f1_no_neutral	9	1	0.5185185185185185
3	train.loss	10	1	0.7483725476620803
3	validation.loss	10	1	0.808957748413086
3	validation.accuracy	10	1	0.64
3	validation.macro_f1	10	1	0.5439999999999999
3	validation.micro_f1	10	1	0.64
3	validation.weighted_f1	10	1	0.5791999999999999
3	validation.macro_f1_no_neutral	10	1	0.5
3	validation.micro_f1_no_neutral	10	1	0.56
3	train.loss	11	1	0.7147880288498911
3	validation.loss	11	1	0.8104111480712891
3	validation.accuracy	11	1	0.58
3	validation.macro_f1	11	1	0.5433333333333333
3	validation.micro_f1	11	1	0.58
3	validation.weighted_f1	11	1	0.5533333333333332
3	validation.macro_f1_no_neutral	11	1	0.5125
3	validation.micro_f1_no_neutral	11	1	0.5172413793103449
3	train.loss	12	1	0.7390531473491916
3	validation.loss	12	1	0.7931619262695313
3	validation.accuracy	12	1	0.56
3	validation.macro_f1	12	1	0.5310256410256411
3	validation.micro_f1	12	1	0.56
3	validation.weighted_f1	12	1	0.5365641025641026
3	validation.macro_f1_no_neutral	12	1	0.5012820512820513
3	validation.micro_f1_no_neutral	12	1	0.5
6	train.loss	1	1	1.550219483636505
6	validation.loss	1	1	1.297958526611328
6	validation.accuracy	1	1	0.46
6	validation.macro_f1	1	1	0.3131851851851852
6	validation.micro_f1	1	1	0.46
6	validation.weighted_f1	1	1	0.3881777777777778
6	validation.macro_f1_no_neutral	1	1	0.23148148148148145
6	validation.micro_f1_no_neutral	1	1	0.28
6	train.loss	2	1	1.2575687389468673
6	validation.loss	2	1	1.1324983978271483
6	validation.accuracy	2	1	0.44
6	validation.macro_f1	2	1	0.236319612590799
6	validation.micro_f1	2	1	0.44
6	validation.weighted_f1	2	1	0.3282324455205811
6	validation.macro_f1_no_neutral	2	1	0.14285714285714285
6	validation.micro_f1_no_neutral	2	1	0.1951219512195122
6	train.loss	3	1	1.0844299164577502
6	validation.loss	3	1	1.0173562622070313
6	validation.accuracy	3	1	0.5
6	validation.macro_f1	3	1	0.2977443609022556
6	validation.micro_f1	3	1	0.5
6	validation.weighted_f1	3	1	0.39308270676691726
6	validation.macro_f1_no_neutral	3	1	0.21428571428571427
6	validation.micro_f1_no_neutral	3	1	0.32558139534883723
6	train.loss	4	1	0.9922994737008318
6	validation.loss	4	1	0.9307831573486328
6	validation.accuracy	4	1	0.6
6	validation.macro_f1	4	1	0.4878787878787879
6	validation.micro_f1	4	1	0.6
6	validation.weighted_f1	4	1	0.5415151515151515
6	validation.macro_f1_no_neutral	4	1	0.41666666666666663
6	validation.micro_f1_no_neutral	4	1	0.4642857142857143
6	train.loss	5	1	0.8994520196867226
6	validation.loss	5	1	0.899349365234375
6	validation.accuracy	5	1	0.52
6	validation.macro_f1	5	1	0.3957237884067152
6	validation.micro_f1	5	1	0.52
6	validation.weighted_f1	5	1	0.4680171048463731
6	validation.macro_f1_no_neutral	5	1	0.28733766233766234
6	validation.micro_f1_no_neutral	5	1	0.3050847457627119
6	train.loss	6	1	0.848897753663324
6	validation.loss	6	1	0.867124252319336
6	validation.accuracy	6	1	0.56
6	validation.macro_f1	6	1	0.5344941524281552
6	validation.micro_f1	6	1	0.56
6	validation.weighted_f1	6	1	0.5620003478109648
6	validation.macro_f1_no_neutral	6	1	0.5095811051693404
6	validation.micro_f1_no_neutral	6	1	0.5084745762711864
6	train.loss	7	1	0.827824758653024
6	validation.loss	7	1	0.8387882995605469
6	validation.accuracy	7	1	0.54
6	validation.macro_f1	7	1	0.47999152093269737
6	validation.micro_f1	7	1	0.54
6	validation.weighted_f1	7	1	0.5199219925808162
6	validation.macro_f1_no_neutral	7	1	0.4243137254901961
6	validation.micro_f1_no_neutral	7	1	0.4444444444444444
6	train.loss	8	1	0.7728439255140314
6	validation.loss	8	1	0.8197119903564453
6	validation.accuracy	8	1	0.54
6	validation.macro_f1	8	1	0.4876135820181731
6	validation.micro_f1	8	1	0.54
6	validation.weighted_f1	8	1	0.5208417025346723
6	validation.macro_f1_no_neutral	8	1	0.4509803921568627
6	validation.micro_f1_no_neutral	8	1	0.4745762711864407
\.
COPY public.results (id, job, attempt, metrics, details, warnings, outputs, is_sifted) FROM stdin;
1	2	1	{}	{"width": 8, "utterances": 302, "peak_rss_mb": 129.4921875}	[]	{"features.safetensors": "8c0b8e58c4777c4bec22cfa2b8a653489106bc0b5d0a7955d4ec4bd0de67d130"}	t
2	3	1	{"test.loss": 1.1368186801087623, "test.accuracy": 0.43137254901960786, "test.macro_f1": 0.3786324786324786, "test.micro_f1": 0.43137254901960786, "validation.loss": 0.808957748413086, "test.weighted_f1": 0.38419641360817824, "validation.accuracy": 0.64, "validation.macro_f1": 0.5439999999999999, "validation.micro_f1": 0.64, "validation.weighted_f1": 0.5791999999999999, "test.macro_f1_no_neutral": 0.3482905982905983, "test.micro_f1_no_neutral": 0.36, "validation.macro_f1_no_neutral": 0.5, "validation.micro_f1_no_neutral": 0.56}	{"test": {"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "classes": {"joy": {"f1": 0.3333333333333333, "recall": 0.3, "support": 10, "precision": 0.375}, "anger": {"f1": 0.0, "recall": 0.0, "support": 10, "precision": 0.0}, "neutral": {"f1": 0.5, "recall": 0.7647058823529411, "support": 17, "precision": 0.37142857142857144}, "sadness": {"f1": 0.6153846153846154, "recall": 0.4444444444444444, "support": 9, "precision": 1.0}, "surprise": {"f1": 0.4444444444444444, "recall": 0.4, "support": 5, "precision": 0.5}}, "subsets": {"shift": {"classes": {"joy": {"f1": 0.46153846153846156, "recall": 0.42857142857142855, "support": 7, "precision": 0.5}, "anger": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "neutral": {"f1": 0.16666666666666666, "recall": 0.3333333333333333, "support": 3, "precision": 0.1111111111111111}, "sadness": {"f1": 0.5, "recall": 0.3333333333333333, "support": 3, "precision": 1.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 1, "precision": 0.0}}, "metrics": {"accuracy": 0.3125, "macro_f1": 0.22564102564102564, "micro_f1": 0.3125, "weighted_f1": 0.3269230769230769, "macro_f1_no_neutral": 0.2403846153846154, "micro_f1_no_neutral": 0.4}, "utterances": 16}, "inertia": {"classes": {"joy": {"f1": 0.0, "recall": 0.0, "support": 1, "precision": 0.0}, "anger": {"f1": 0.0, "recall": 0.0, "support": 4, "precision": 0.0}, "neutral": {"f1": 0.5714285714285714, "recall": 0.8, "support": 5, "precision": 0.4444444444444444}, "sadness": {"f1": 0.8, "recall": 0.6666666666666666, "support": 3, "precision": 1.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.46153846153846156, "macro_f1": 0.2742857142857143, "micro_f1": 0.46153846153846156, "weighted_f1": 0.4043956043956044, "macro_f1_no_neutral": 0.2, "micro_f1_no_neutral": 0.3333333333333333}, "utterances": 13}, "contagion": {"classes": {"joy": {"f1": 0.3333333333333333, "recall": 0.25, "support": 4, "precision": 0.5}, "anger": {"f1": 0.0, "recall": 0.0, "support": 4, "precision": 0.0}, "neutral": {"f1": 0.5882352941176471, "recall": 0.8333333333333334, "support": 6, "precision": 0.45454545454545453}, "sadness": {"f1": 1.0, "recall": 1.0, "support": 2, "precision": 1.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.5, "macro_f1": 0.3843137254901961, "micro_f1": 0.5, "weighted_f1": 0.42892156862745096, "macro_f1_no_neutral": 0.3333333333333333, "micro_f1_no_neutral": 0.4}, "utterances": 16}}, "confusion": [[0, 1, 9, 0, 0], [0, 3, 6, 0, 1], [0, 3, 13, 0, 1], [0, 1, 4, 4, 0], [0, 0, 3, 0, 2]]}, "ranks": 1, "device": "cpu", "epochs": 12, "precision": "fp32", "best_epoch": 10, "validation": {"labels": ["anger", "joy", "neutral", "sadness", "surprise"], "classes": {"joy": {"f1": 0.6666666666666666, "recall": 0.5833333333333334, "support": 12, "precision": 0.7777777777777778}, "anger": {"f1": 0.6666666666666666, "recall": 0.5714285714285714, "support": 7, "precision": 0.8}, "neutral": {"f1": 0.72, "recall": 1.0, "support": 18, "precision": 0.5625}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 8, "precision": 0.0}, "surprise": {"f1": 0.6666666666666666, "recall": 0.6, "support": 5, "precision": 0.75}}, "subsets": {"shift": {"classes": {"joy": {"f1": 0.6, "recall": 0.5, "support": 6, "precision": 0.75}, "anger": {"f1": 0.5, "recall": 0.3333333333333333, "support": 3, "precision": 1.0}, "neutral": {"f1": 0.2857142857142857, "recall": 1.0, "support": 1, "precision": 0.16666666666666666}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.4166666666666667, "macro_f1": 0.27714285714285714, "micro_f1": 0.4166666666666667, "weighted_f1": 0.44880952380952377, "macro_f1_no_neutral": 0.275, "micro_f1_no_neutral": 0.47058823529411764}, "utterances": 12}, "inertia": {"classes": {"joy": {"f1": 0.8, "recall": 1.0, "support": 2, "precision": 0.6666666666666666}, "anger": {"f1": 0.8, "recall": 0.6666666666666666, "support": 3, "precision": 1.0}, "neutral": {"f1": 0.8888888888888888, "recall": 1.0, "support": 8, "precision": 0.8}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.8, "macro_f1": 0.49777777777777776, "micro_f1": 0.8, "weighted_f1": 0.7407407407407407, "macro_f1_no_neutral": 0.4, "micro_f1_no_neutral": 0.6666666666666666}, "utterances": 15}, "contagion": {"classes": {"joy": {"f1": 0.8888888888888888, "recall": 0.8, "support": 5, "precision": 1.0}, "anger": {"f1": 1.0, "recall": 1.0, "support": 2, "precision": 1.0}, "neutral": {"f1": 0.8571428571428571, "recall": 1.0, "support": 9, "precision": 0.75}, "sadness": {"f1": 0.0, "recall": 0.0, "support": 2, "precision": 0.0}, "surprise": {"f1": 0.0, "recall": 0.0, "support": 0, "precision": 0.0}}, "metrics": {"accuracy": 0.8333333333333334, "macro_f1": 0.5492063492063493, "micro_f1": 0.8333333333333334, "weighted_f1": 0.7865961199294532, "macro_f1_no_neutral": 0.4722222222222222, "micro_f1_no_neutral": 0.8}, "utterances": 18}}, "confusion": [[4, 1, 1, 0, 1], [0, 7, 5, 0, 0], [0, 0, 18, 0, 0], [1, 1, 6, 0, 0], [0, 0, 2, 0, 3]]}, "peak_rss_mb": 143.82421875, "train_seconds": 0.27161136599999985, "train_utterances": 2412}	[]	{"predictions.json": "7eda269c29faeeaa168c79fb00fcd7ff72861b9048b232d1bb8f89bf7e339f4f", "weights.safetensors": "b524e5bea92183ddccd3c7ccdfd8c1c6f43004cc499010a4eac6a4bce840f900"}	t
\.
COPY public.scheduler (only_row, epoch) FROM stdin;
t	1
\.
COPY public.shares (job, attempt, worker, placement, reports) FROM stdin;
3	1	1	{"ranks": 1, "slots": [0], "yields": false, "attempt": {"job": 3, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	21
2	1	1	{"ranks": 1, "slots": [0, 1], "yields": false, "attempt": {"job": 2, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	3
6	1	1	{"ranks": 1, "slots": [0], "yields": false, "attempt": {"job": 6, "number": 1}, "squeeze": 0, "precision": "fp32", "first_rank": 0, "memory_mib": 1024}	17
\.
COPY public.sweeps (id, name, project, dataset, definition, objective, variants, encoders, warnings, priority, ranks, device, "precision", owner, max_parallel, paused, keeps_all_weights, idempotency_key, submitted_at) FROM stdin;
1	stored	default	1	{"name": "stored", "model": "emotionic", "dataset": "sample", "settings": {"lr": 0.003, "heads": 2, "epochs": 12, "precision": "fp32", "batch_size": 1, "encoder.dim": 8, "hidden_size": 4, "encoder.name": "ngrams", "attention_layers": 1, "recurrence_layers": 1}}	{"goal": "maximize", "metric": "validation.macro_f1"}	["default"]	{}	[]	0	1	cpu	fp32	1	\N	\N	f	\N	2027-01-04 13:20:37.340122+00
4	stored	default	1	{"name": "stored", "model": "emotionic", "dataset": "sample", "settings": {"lr": 0.003, "heads": 2, "epochs": 12, "precision": "fp32", "batch_size": 1, "encoder.dim": 8, "hidden_size": 4, "encoder.name": "ngrams", "attention_layers": 1, "recurrence_layers": 1}}	{"goal": "maximize", "metric": "validation.macro_f1"}	["default"]	{}	[]	0	1	cpu	fp32	1	\N	admin paused it	f	\N	2027-01-04 13:20:38.193645+00
\.
COPY public.tokens (id, owner, name, digest, is_for_worker, is_from_file, created_at) FROM stdin;
1	1	admin.token	daf02bd88208d0b2099904fe0b985dd2775706b8d238794cb18ea8fdb50ce6ee	f	t	2027-01-04 13:20:35.828471+00
\.
COPY public.uploads (id, digest, uploader, pinned_until) FROM stdin;
1	44e9ea551316d724e78d2c0d2380581a4982942516464210ead21ee2a773645f	1	2027-01-05 13:20:37.313229+00
2	8c0b8e58c4777c4bec22cfa2b8a653489106bc0b5d0a7955d4ec4bd0de67d130	1	\N
3	7eda269c29faeeaa168c79fb00fcd7ff72861b9048b232d1bb8f89bf7e339f4f	1	\N
4	b524e5bea92183ddccd3c7ccdfd8c1c6f43004cc499010a4eac6a4bce840f900	1	\N
5	e2ec4c946f62400234d46ad8596f79c49bd27cea93dc132833bc35d27ec4ab80	1	\N
\.
COPY public.users (id, name, role, removed_at) FROM stdin;
1	admin	admin	\N
\.
COPY public.workers (id, public_key, name, incarnation, capacity, token, is_drained) FROM stdin;
1	l>^NY@7g4=kUHJurEFYvBqk]>rU).B6/e$#zzQ2+	vm	1	{"bf16": true, "slots": 2, "spans": false, "units": 2, "device": "cpu", "memory_mib": 24102}	1	f
\.
SELECT pg_catalog.setval('public.datasets_id_seq', 1, true);
SELECT pg_catalog.setval('public.ids', 6, true);
SELECT pg_catalog.setval('public.results_id_seq', 2, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);
SELECT pg_catalog.setval('public.uploads_id_seq', 5, true);
SELECT pg_catalog.setval('public.users_id_seq', 1, true);
SELECT pg_catalog.setval('public.workers_id_seq', 1, true);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (job, number);
ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.encoders
    ADD CONSTRAINT encoders_pkey PRIMARY KEY (name, revision);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.limited_projects
    ADD CONSTRAINT limited_projects_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.log_lines
    ADD CONSTRAINT log_lines_pkey PRIMARY KEY (job, attempt, number);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT one_job_for_a_config_and_seed UNIQUE (sweep, config, seed);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT one_result_for_an_attempt UNIQUE (job, attempt);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT one_sweep_for_a_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY public.points
    ADD CONSTRAINT points_pkey PRIMARY KEY (job, name, step, attempt);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scheduler
    ADD CONSTRAINT scheduler_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (job, attempt, worker);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_public_key_key UNIQUE (public_key);
CREATE INDEX attempts_with_a_checkpoint ON public.attempts USING btree (job) WHERE (checkpoint IS NOT NULL);
CREATE UNIQUE INDEX one_dataset_for_a_name ON public.datasets USING btree (name) WHERE (removed_at IS NULL);
CREATE UNIQUE INDEX one_open_attempt_for_a_job ON public.attempts USING btree (job) WHERE (ended_at IS NULL);
CREATE UNIQUE INDEX one_token_from_the_file ON public.tokens USING btree (is_from_file) WHERE is_from_file;
CREATE UNIQUE INDEX one_upload_for_a_name ON public.encoders USING btree (name) WHERE uploaded;
CREATE INDEX sweeps_by_name ON public.sweeps USING btree (name);
CREATE INDEX unfinished_jobs ON public.jobs USING btree (id) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));
CREATE INDEX unsifted_results ON public.results USING btree (id) WHERE (NOT is_sifted);
CREATE INDEX uploads_by_digest ON public.uploads USING btree (digest);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT datasets_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_needs_fkey FOREIGN KEY (needs) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_result_fkey FOREIGN KEY (result) REFERENCES public.results(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_sweep_fkey FOREIGN KEY (sweep) REFERENCES public.sweeps(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_job_attempt_fkey FOREIGN KEY (job, attempt) REFERENCES public.attempts(job, number);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_job_attempt_fkey FOREIGN KEY (job, attempt) REFERENCES public.attempts(job, number);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_worker_fkey FOREIGN KEY (worker) REFERENCES public.workers(id);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_dataset_fkey FOREIGN KEY (dataset) REFERENCES public.datasets(id);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_owner_fkey FOREIGN KEY (owner) REFERENCES public.users(id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_uploader_fkey FOREIGN KEY (uploader) REFERENCES public.users(id);
