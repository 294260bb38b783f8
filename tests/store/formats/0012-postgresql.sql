CREATE TABLE public.access_keys (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    kind text NOT NULL,
    label text NOT NULL,
    digest character varying(32) NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.access_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.access_keys_id_seq OWNED BY public.access_keys.id;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    password_hash text
);
CREATE SEQUENCE public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.batched_sites (
    site_id bigint NOT NULL,
    revision integer NOT NULL,
    batch text NOT NULL,
    place integer NOT NULL,
    misses integer NOT NULL,
    held_until timestamp without time zone
);
CREATE TABLE public.changes (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    site_id bigint NOT NULL,
    visit_id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    kind text NOT NULL,
    block_type text NOT NULL,
    text text,
    old_text text,
    link text,
    fingerprint text,
    gone_at timestamp without time zone,
    context text,
    search_terms text
);
CREATE SEQUENCE public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.changes_id_seq OWNED BY public.changes.id;
CREATE TABLE public.corrections (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    field text NOT NULL,
    value text,
    site text,
    url text,
    target text,
    mention text,
    passage text,
    at timestamp without time zone NOT NULL,
    url_digest character varying(32),
    target_digest character varying(32),
    wordings json NOT NULL
);
CREATE SEQUENCE public.corrections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.corrections_id_seq OWNED BY public.corrections.id;
CREATE TABLE public.destinations (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    url text NOT NULL,
    shown_url text NOT NULL,
    every_hours integer NOT NULL,
    filters json NOT NULL,
    due_at timestamp without time zone NOT NULL,
    sent_at timestamp without time zone,
    error text,
    published_within integer,
    name text
);
CREATE SEQUENCE public.destinations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.destinations_id_seq OWNED BY public.destinations.id;
CREATE TABLE public.filters (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    label text NOT NULL,
    expression text NOT NULL,
    site text
);
CREATE SEQUENCE public.filters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.filters_id_seq OWNED BY public.filters.id;
CREATE TABLE public.held_back (
    site_id bigint NOT NULL,
    slot integer NOT NULL,
    at timestamp without time zone NOT NULL,
    differences json NOT NULL
);
CREATE TABLE public.jobs (
    name text NOT NULL,
    kind text NOT NULL,
    account_id bigint,
    server text,
    started_at timestamp without time zone,
    finished_at timestamp without time zone,
    outcome text,
    failure text,
    failures integer NOT NULL,
    not_before timestamp without time zone
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    destination_id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    heading text NOT NULL,
    url text NOT NULL,
    lines json NOT NULL,
    total integer NOT NULL,
    path text NOT NULL,
    attempts integer NOT NULL
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.page_readings (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    question character varying(32) NOT NULL,
    url_digest character varying(32) NOT NULL,
    first_at timestamp without time zone NOT NULL,
    at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.page_readings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.page_readings_id_seq OWNED BY public.page_readings.id;
CREATE TABLE public.page_references (
    id bigint NOT NULL,
    target_digest character varying(32) NOT NULL,
    url_digest character varying(32) NOT NULL,
    passage_digest character varying(32),
    host text NOT NULL,
    url text NOT NULL,
    target text NOT NULL,
    anchor_text text,
    passage text,
    pattern text,
    passage_type text,
    polarity text,
    same_site boolean NOT NULL,
    source text NOT NULL,
    title text,
    publisher text,
    publisher_kind text,
    author text,
    subject text,
    href text,
    state text NOT NULL,
    fetched_at timestamp without time zone NOT NULL,
    errors json NOT NULL,
    origin text,
    scope text,
    rendered boolean,
    link_url text,
    surroundings bytea,
    mentions json DEFAULT '[]'::json NOT NULL,
    published_at text,
    polarity_confidence double precision,
    target_kind text DEFAULT 'url'::text NOT NULL,
    definition character varying(32),
    withdrawn boolean DEFAULT false NOT NULL,
    changed_at timestamp without time zone,
    account_id bigint,
    audience bigint DEFAULT '0'::bigint NOT NULL,
    found_at timestamp without time zone,
    marks json,
    reader_decided json DEFAULT '[]'::json NOT NULL,
    search_terms text
);
CREATE SEQUENCE public.page_references_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.page_references_id_seq OWNED BY public.page_references.id;
CREATE TABLE public.profiles (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    url_digest character varying(32) NOT NULL,
    host text NOT NULL,
    url text NOT NULL,
    title text,
    language text,
    site_name text,
    publisher text,
    publisher_kind text,
    publisher_confidence double precision,
    publisher_evidence json NOT NULL,
    author text,
    author_evidence json NOT NULL,
    posts json NOT NULL,
    subject text,
    sections json NOT NULL,
    fetched_at timestamp without time zone NOT NULL,
    errors json NOT NULL,
    published_at text,
    reader_decided json DEFAULT '[]'::json NOT NULL,
    search_terms text
);
CREATE SEQUENCE public.profiles_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.profiles_id_seq OWNED BY public.profiles.id;
CREATE TABLE public.reader_answers (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    question character varying(32) NOT NULL,
    answer text NOT NULL,
    at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.reader_answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reader_answers_id_seq OWNED BY public.reader_answers.id;
CREATE TABLE public.reference_events (
    id bigint NOT NULL,
    reference_id bigint NOT NULL,
    kind text NOT NULL,
    at timestamp without time zone NOT NULL,
    passage text,
    old_passage text,
    mention text,
    passage_type text,
    polarity text,
    wording text
);
CREATE SEQUENCE public.reference_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reference_events_id_seq OWNED BY public.reference_events.id;
CREATE TABLE public.reference_overlays (
    reference_id bigint NOT NULL,
    account_id bigint NOT NULL,
    hidden boolean NOT NULL,
    hidden_mentions text,
    passage text,
    passage_type text,
    polarity text,
    anchor_text text,
    href text,
    author text,
    published_at text,
    publisher text,
    publisher_kind text,
    pattern text,
    polarity_confidence double precision,
    corrected json,
    mentions json,
    marks json,
    reader_decided json
);
CREATE TABLE public.routines (
    name text NOT NULL,
    last_at timestamp without time zone NOT NULL,
    second_last_at timestamp without time zone,
    third_last_at timestamp without time zone
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    spider text NOT NULL,
    arguments json NOT NULL,
    started_at timestamp without time zone NOT NULL,
    finished_at timestamp without time zone,
    status text NOT NULL,
    failure text,
    counts json NOT NULL
);
CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.server_secrets (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.servers (
    id text NOT NULL,
    seen_at timestamp without time zone NOT NULL
);
CREATE TABLE public.silent_hosts (
    digest character varying(32) NOT NULL,
    since timestamp without time zone NOT NULL,
    until timestamp without time zone NOT NULL
);
CREATE TABLE public.site_memories (
    site_id bigint NOT NULL,
    memory bytea NOT NULL
);
CREATE TABLE public.site_publishers (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    site_digest character varying(32) NOT NULL,
    site text NOT NULL,
    model character varying(32) NOT NULL,
    name text,
    kind text,
    confidence double precision,
    site_name text,
    evidence json NOT NULL,
    found_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.site_publishers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.site_publishers_id_seq OWNED BY public.site_publishers.id;
CREATE TABLE public.sites (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    url_digest character varying(32) NOT NULL,
    host text NOT NULL,
    url text NOT NULL,
    title text,
    category text,
    options json NOT NULL,
    paused boolean NOT NULL,
    revision integer NOT NULL,
    status text,
    reason text,
    visited_at timestamp without time zone,
    due_at timestamp without time zone,
    first_read_at timestamp without time zone,
    read_at timestamp without time zone,
    changed_at timestamp without time zone,
    visit_count integer NOT NULL,
    update_count integer NOT NULL,
    failures integer NOT NULL,
    not_found integer NOT NULL,
    reading json,
    noisy_visits integer NOT NULL,
    failure_listed boolean NOT NULL,
    session json,
    rules json
);
CREATE SEQUENCE public.sites_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sites_id_seq OWNED BY public.sites.id;
CREATE TABLE public.skipped_pages (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    url text NOT NULL,
    reason text NOT NULL
);
CREATE SEQUENCE public.skipped_pages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.skipped_pages_id_seq OWNED BY public.skipped_pages.id;
CREATE TABLE public.source_runs (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    source text NOT NULL,
    target_digest character varying(32) NOT NULL,
    target text NOT NULL,
    status text NOT NULL,
    hits integer NOT NULL,
    reason text,
    at timestamp without time zone NOT NULL,
    question character varying(32),
    since timestamp without time zone
);
CREATE SEQUENCE public.source_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.source_runs_id_seq OWNED BY public.source_runs.id;
CREATE TABLE public.subscriptions (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    url text NOT NULL,
    recipients json NOT NULL,
    target_id bigint,
    category text,
    every text NOT NULL,
    hour integer NOT NULL,
    zone text,
    language text NOT NULL,
    since date NOT NULL,
    until date,
    reached json NOT NULL,
    attempts integer NOT NULL,
    due_at timestamp without time zone NOT NULL,
    sending_until timestamp without time zone,
    is_asked_for boolean NOT NULL,
    sent_at timestamp without time zone,
    error text
);
CREATE SEQUENCE public.subscriptions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.subscriptions_id_seq OWNED BY public.subscriptions.id;
CREATE TABLE public.target_looks (
    target_id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    newest_event bigint NOT NULL,
    earlier_at timestamp without time zone,
    earlier_event bigint NOT NULL
);
CREATE TABLE public.target_pages (
    id bigint NOT NULL,
    target_id bigint NOT NULL,
    url_digest character varying(32) NOT NULL,
    url text NOT NULL,
    question character varying(32),
    failures integer NOT NULL,
    reason text,
    tried_at timestamp without time zone
);
CREATE SEQUENCE public.target_pages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.target_pages_id_seq OWNED BY public.target_pages.id;
CREATE TABLE public.target_runs (
    target_id bigint NOT NULL,
    run_id bigint NOT NULL,
    is_alone boolean NOT NULL
);
CREATE TABLE public.targets (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    url_digest character varying(32) NOT NULL,
    url text NOT NULL,
    kind text DEFAULT 'url'::text NOT NULL,
    scope text DEFAULT 'page'::text NOT NULL,
    sources text,
    lists json DEFAULT '{}'::json NOT NULL,
    interval_seconds bigint,
    followed_at timestamp without time zone
);
CREATE SEQUENCE public.targets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.targets_id_seq OWNED BY public.targets.id;
CREATE TABLE public.visits (
    id bigint NOT NULL,
    site_id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    status text NOT NULL,
    reason text,
    model_summary text,
    failures integer,
    is_slowed boolean
);
CREATE SEQUENCE public.visits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.visits_id_seq OWNED BY public.visits.id;
CREATE TABLE public.waiting_pages (
    digest character varying(32) NOT NULL,
    since timestamp without time zone NOT NULL,
    left_at timestamp without time zone NOT NULL
);
CREATE TABLE public.webref_version (
    version_num character varying(32) NOT NULL
);
ALTER TABLE ONLY public.access_keys ALTER COLUMN id SET DEFAULT nextval('public.access_keys_id_seq'::regclass);
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);
ALTER TABLE ONLY public.corrections ALTER COLUMN id SET DEFAULT nextval('public.corrections_id_seq'::regclass);
ALTER TABLE ONLY public.destinations ALTER COLUMN id SET DEFAULT nextval('public.destinations_id_seq'::regclass);
ALTER TABLE ONLY public.filters ALTER COLUMN id SET DEFAULT nextval('public.filters_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.page_readings ALTER COLUMN id SET DEFAULT nextval('public.page_readings_id_seq'::regclass);
ALTER TABLE ONLY public.page_references ALTER COLUMN id SET DEFAULT nextval('public.page_references_id_seq'::regclass);
ALTER TABLE ONLY public.profiles ALTER COLUMN id SET DEFAULT nextval('public.profiles_id_seq'::regclass);
ALTER TABLE ONLY public.reader_answers ALTER COLUMN id SET DEFAULT nextval('public.reader_answers_id_seq'::regclass);
ALTER TABLE ONLY public.reference_events ALTER COLUMN id SET DEFAULT nextval('public.reference_events_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.site_publishers ALTER COLUMN id SET DEFAULT nextval('public.site_publishers_id_seq'::regclass);
ALTER TABLE ONLY public.sites ALTER COLUMN id SET DEFAULT nextval('public.sites_id_seq'::regclass);
ALTER TABLE ONLY public.skipped_pages ALTER COLUMN id SET DEFAULT nextval('public.skipped_pages_id_seq'::regclass);
ALTER TABLE ONLY public.source_runs ALTER COLUMN id SET DEFAULT nextval('public.source_runs_id_seq'::regclass);
ALTER TABLE ONLY public.subscriptions ALTER COLUMN id SET DEFAULT nextval('public.subscriptions_id_seq'::regclass);
ALTER TABLE ONLY public.target_pages ALTER COLUMN id SET DEFAULT nextval('public.target_pages_id_seq'::regclass);
ALTER TABLE ONLY public.targets ALTER COLUMN id SET DEFAULT nextval('public.targets_id_seq'::regclass);
ALTER TABLE ONLY public.visits ALTER COLUMN id SET DEFAULT nextval('public.visits_id_seq'::regclass);
INSERT INTO public.accounts VALUES (1, 'local', NULL);
INSERT INTO public.accounts VALUES (2, 'desk', '$argon2id$v=19$m=65536,t=3,p=4$YfRrZqRXXVQ+Mh/QJLp2UQ$T9Q7dab/QoWsWE/t50au+UNm7BWFsWiUUlCkKNwhJJg');
INSERT INTO public.changes VALUES (1, 1, 1, 2, '2026-01-02 00:00:00', 'added', 'paragraph', 'Lamp recall', NULL, NULL, '9c31e17ca0f04a1b', NULL, 'Notices', 'lamp notices recall');
INSERT INTO public.destinations VALUES (1, 1, 'https://hooks.example/webref', 'jsons://hooks.example/…bref', 24, '["Recalls"]', '2026-12-26 20:13:30.263293', NULL, NULL, NULL, NULL);
INSERT INTO public.filters VALUES (1, 1, 'Recalls', 'recall OR リコール', NULL);
INSERT INTO public.held_back VALUES (1, 0, '2026-01-02 00:00:00', '[["edited", "a relative time", "Kite sale 5分前", "Kite sale 3分前"]]');
INSERT INTO public.outbox VALUES (1, 1, '2026-01-02 00:00:00', '1 change on Page', 'shop.example', '["[Recalls] + Lamp recall"]', 1, '/sites/1', 0);
INSERT INTO public.page_references VALUES (1, '7da74d542018bc71e6c001875eabe8de', '06618090721a974b8bb10744a5919a03', '32cb4cb48a1292f181697b3eae9eb361', 'blog.example', 'blog.example', 'lamp.example', 'ひかりランプの案内', 'ひかりランプの案内は分かりやすい。', 'sentence', 'page_opinion', 'positive', false, 'pages', '書斎の照明', '見本商事株式会社', 'company', NULL, '書斎の照明', 'https://lamp.example/', 'unchanged', '2026-01-01 00:00:00', '[]', 'listed', 'page', false, 'https://lamp.example/', '\x9601d920356437356663353764636531306163646464616639353961623531613830393010c391ce0c11d68e92ce10071e5fce10ce4b5e', '[]', NULL, NULL, 'url', NULL, false, '2026-01-01 00:00:00', 1, 1, '2026-01-01 00:00:00', NULL, '[]', 'blog example い かり すい の案 の照 は分 ひか やす りや りラ プの ラン ンプ 事株 会社 内 内は 分か 商事 式会 斎の 明 書斎 本商 株式 案内 照明 社 見本');
INSERT INTO public.profiles VALUES (1, 1, '06618090721a974b8bb10744a5919a03', 'blog.example', 'blog.example', '書斎の照明', 'ja', NULL, '見本商事株式会社', 'company', 0.99, '[{"text": "運営会社：見本商事株式会社", "rule": "operator", "cell": [2, 2], "url": null}, {"text": "運営会社：見本商事株式会社", "rule": "legal_name", "cell": [2, 2], "url": null}]', NULL, '[]', '[]', '書斎の照明', '[{"kind": "text", "heading": null, "subject": "ひかりランプの案内"}]', '2026-01-01 00:00:00', '[]', NULL, '[]', 'blog example の照 事株 会社 商事 式会 斎の 明 書斎 本商 株式 照明 社 見本');
INSERT INTO public.reference_events VALUES (1, 1, 'new', '2026-01-01 00:00:00', 'ひかりランプの案内は分かりやすい。', NULL, '32cb4c', NULL, NULL, NULL);
INSERT INTO public.runs VALUES (1, 1, 'references', '{"targets": "lamp.example", "pages": "blog.example", "sources": "hackernews"}', '2026-12-25 20:13:11.055564', '2026-12-25 20:13:15.30617', 'finished', NULL, '{"skipped": 1, "pages": 1, "new references": 1}');
INSERT INTO public.runs VALUES (2, 1, 'profile', '{"urls": "blog.example"}', '2026-12-25 20:13:19.558853', '2026-12-25 20:13:22.043611', 'finished', NULL, '{"profiles": 1}');
INSERT INTO public.runs VALUES (3, 1, 'watch', '{"sites": "shop.example"}', '2026-12-25 20:13:25.011051', '2026-12-25 20:13:25.797471', 'finished', NULL, '{"baseline": 1}');
INSERT INTO public.runs VALUES (4, 1, 'watch', '{}', '2026-12-25 20:13:32.243558', '2026-12-25 20:13:33.105198', 'finished', NULL, '{"changed": 1}');
INSERT INTO public.site_memories VALUES (1, '\x9601c408685951840a843599c3c4105703aca893d077e5d88d43f11549097ec3c4f278019b3269ea118e39860f6b167cf0923eb77cf3132986090c40a116ef736ed1ff7745c2849a10aaee30082338ab7d12730b148a52931373720e6ccd28292928b6d2d72fcec82fd04bad004ae5a4eaaf2c482c4a4c2f4a2cc898c57084438b855571fa931f73ced9d9def87dce3a7e43f93986ca809be7182cc2e42630709de3fdb591e55c663857038238708081f1d0a1430c0c8710ee023ba2325575ad9874c2be8dde9925a90ac58939a90aa64f3bda9e76f612760ae3118efe039fb88ae7d8cf3bf7f9f121c7733e5fcf7d38c700648289098cfce7143f863c3a9719ba93014a001d8570ca44ec9e05bb1a00a12d9b71');
INSERT INTO public.site_publishers VALUES (1, 1, '06618090721a974b8bb10744a5919a03', 'blog.example', '539daa96211732affc09400a36e48107', '見本商事株式会社', 'company', 0.99, NULL, '[{"text": "運営会社：見本商事株式会社", "rule": "operator", "cell": [2, 2], "url": "https://blog.example/"}, {"text": "運営会社：見本商事株式会社", "rule": "legal_name", "cell": [2, 2], "url": "https://blog.example/"}]', '2026-01-01 00:00:00');
INSERT INTO public.sites VALUES (1, 1, 'a953c56282aed546e5da527c13736c63', 'shop.example', 'shop.example', 'Page', NULL, '{}', false, 2, 'changed', NULL, '2026-01-02 00:00:00', '2026-01-02 00:54:00', '2026-01-01 00:00:00', '2026-01-02 00:00:00', '2026-01-02 00:00:00', 2, 1, 0, 0, '{"view": {}, "settings": "hash, with text", "kind": "page", "checksum": 2139424293, "validators": {}}', 1, false, NULL, NULL);
INSERT INTO public.skipped_pages VALUES (1, 1, 'lamp.example', 'HTTP 404; links to it are still collected');
INSERT INTO public.source_runs VALUES (1, 1, 'hackernews', '7da74d542018bc71e6c001875eabe8de', 'lamp.example', 'failed', 0, 'HTTP 404', '2026-12-25 20:13:13.875009', NULL, NULL);
INSERT INTO public.targets VALUES (1, 1, '7da74d542018bc71e6c001875eabe8de', 'lamp.example', 'url', 'page', NULL, '{}', NULL, NULL);
INSERT INTO public.visits VALUES (1, 1, '2026-01-01 00:00:00', 'baseline', NULL, NULL, NULL, NULL);
INSERT INTO public.visits VALUES (2, 1, '2026-01-02 00:00:00', 'changed', NULL, NULL, NULL, NULL);
INSERT INTO public.webref_version VALUES ('0012');
SELECT pg_catalog.setval('public.access_keys_id_seq', 1, false);
SELECT pg_catalog.setval('public.accounts_id_seq', 2, true);
SELECT pg_catalog.setval('public.changes_id_seq', 1, true);
SELECT pg_catalog.setval('public.corrections_id_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, true);
SELECT pg_catalog.setval('public.filters_id_seq', 1, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 1, true);
SELECT pg_catalog.setval('public.page_readings_id_seq', 1, false);
SELECT pg_catalog.setval('public.page_references_id_seq', 2, true);
SELECT pg_catalog.setval('public.profiles_id_seq', 1, true);
SELECT pg_catalog.setval('public.reader_answers_id_seq', 1, false);
SELECT pg_catalog.setval('public.reference_events_id_seq', 1, true);
SELECT pg_catalog.setval('public.runs_id_seq', 4, true);
SELECT pg_catalog.setval('public.site_publishers_id_seq', 1, true);
SELECT pg_catalog.setval('public.sites_id_seq', 1, true);
SELECT pg_catalog.setval('public.skipped_pages_id_seq', 1, true);
SELECT pg_catalog.setval('public.source_runs_id_seq', 1, true);
SELECT pg_catalog.setval('public.subscriptions_id_seq', 1, false);
SELECT pg_catalog.setval('public.target_pages_id_seq', 1, false);
SELECT pg_catalog.setval('public.targets_id_seq', 1, true);
SELECT pg_catalog.setval('public.visits_id_seq', 2, true);
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT pk_access_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT pk_accounts PRIMARY KEY (id);
ALTER TABLE ONLY public.batched_sites
    ADD CONSTRAINT pk_batched_sites PRIMARY KEY (site_id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT pk_corrections PRIMARY KEY (id);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT pk_destinations PRIMARY KEY (id);
ALTER TABLE ONLY public.filters
    ADD CONSTRAINT pk_filters PRIMARY KEY (id);
ALTER TABLE ONLY public.held_back
    ADD CONSTRAINT pk_held_back PRIMARY KEY (site_id, slot);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (name);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT pk_outbox PRIMARY KEY (id);
ALTER TABLE ONLY public.page_readings
    ADD CONSTRAINT pk_page_readings PRIMARY KEY (id);
ALTER TABLE ONLY public.page_references
    ADD CONSTRAINT pk_page_references PRIMARY KEY (id);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT pk_profiles PRIMARY KEY (id);
ALTER TABLE ONLY public.reader_answers
    ADD CONSTRAINT pk_reader_answers PRIMARY KEY (id);
ALTER TABLE ONLY public.reference_events
    ADD CONSTRAINT pk_reference_events PRIMARY KEY (id);
ALTER TABLE ONLY public.reference_overlays
    ADD CONSTRAINT pk_reference_overlays PRIMARY KEY (reference_id, account_id);
ALTER TABLE ONLY public.routines
    ADD CONSTRAINT pk_routines PRIMARY KEY (name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.server_secrets
    ADD CONSTRAINT pk_server_secrets PRIMARY KEY (name);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT pk_servers PRIMARY KEY (id);
ALTER TABLE ONLY public.silent_hosts
    ADD CONSTRAINT pk_silent_hosts PRIMARY KEY (digest);
ALTER TABLE ONLY public.site_memories
    ADD CONSTRAINT pk_site_memories PRIMARY KEY (site_id);
ALTER TABLE ONLY public.site_publishers
    ADD CONSTRAINT pk_site_publishers PRIMARY KEY (id);
ALTER TABLE ONLY public.sites
    ADD CONSTRAINT pk_sites PRIMARY KEY (id);
ALTER TABLE ONLY public.skipped_pages
    ADD CONSTRAINT pk_skipped_pages PRIMARY KEY (id);
ALTER TABLE ONLY public.source_runs
    ADD CONSTRAINT pk_source_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT pk_subscriptions PRIMARY KEY (id);
ALTER TABLE ONLY public.target_looks
    ADD CONSTRAINT pk_target_looks PRIMARY KEY (target_id);
ALTER TABLE ONLY public.target_pages
    ADD CONSTRAINT pk_target_pages PRIMARY KEY (id);
ALTER TABLE ONLY public.target_runs
    ADD CONSTRAINT pk_target_runs PRIMARY KEY (target_id);
ALTER TABLE ONLY public.targets
    ADD CONSTRAINT pk_targets PRIMARY KEY (id);
ALTER TABLE ONLY public.visits
    ADD CONSTRAINT pk_visits PRIMARY KEY (id);
ALTER TABLE ONLY public.waiting_pages
    ADD CONSTRAINT pk_waiting_pages PRIMARY KEY (digest);
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT uq_access_keys_digest UNIQUE (digest);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_name UNIQUE (name);
ALTER TABLE ONLY public.filters
    ADD CONSTRAINT uq_filters_account_id_label UNIQUE (account_id, label);
ALTER TABLE ONLY public.page_readings
    ADD CONSTRAINT uq_page_readings_account_id_question_url_digest UNIQUE (account_id, question, url_digest);
ALTER TABLE ONLY public.page_references
    ADD CONSTRAINT uq_page_references_target_digest_url_digest_audience UNIQUE (target_digest, url_digest, audience);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT uq_profiles_account_id_url_digest UNIQUE (account_id, url_digest);
ALTER TABLE ONLY public.reader_answers
    ADD CONSTRAINT uq_reader_answers_account_id_question UNIQUE (account_id, question);
ALTER TABLE ONLY public.site_publishers
    ADD CONSTRAINT uq_site_publishers_account_id_site_digest UNIQUE (account_id, site_digest);
ALTER TABLE ONLY public.sites
    ADD CONSTRAINT uq_sites_account_id_url_digest UNIQUE (account_id, url_digest);
ALTER TABLE ONLY public.target_pages
    ADD CONSTRAINT uq_target_pages_target_id_url_digest UNIQUE (target_id, url_digest);
ALTER TABLE ONLY public.targets
    ADD CONSTRAINT uq_targets_account_id_url_digest UNIQUE (account_id, url_digest);
ALTER TABLE ONLY public.webref_version
    ADD CONSTRAINT webref_version_pkc PRIMARY KEY (version_num);
CREATE INDEX changes_search ON public.changes USING gin (array_to_tsvector(string_to_array(search_terms, ' '::text)));
CREATE INDEX ix_changes_account_id_at_id ON public.changes USING btree (account_id, at, id);
CREATE INDEX ix_changes_site_id_at_id ON public.changes USING btree (site_id, at, id);
CREATE INDEX ix_changes_site_id_fingerprint ON public.changes USING btree (site_id, fingerprint);
CREATE INDEX ix_changes_visit_id ON public.changes USING btree (visit_id);
CREATE INDEX ix_corrections_site ON public.corrections USING btree (site);
CREATE INDEX ix_corrections_url_digest ON public.corrections USING btree (url_digest);
CREATE INDEX ix_outbox_destination_id_attempts ON public.outbox USING btree (destination_id, attempts);
CREATE INDEX ix_page_references_target_digest_id ON public.page_references USING btree (target_digest, id);
CREATE INDEX ix_page_references_target_digest_state_polarity ON public.page_references USING btree (target_digest, state, polarity);
CREATE INDEX ix_page_references_url_digest ON public.page_references USING btree (url_digest);
CREATE INDEX ix_profiles_account_id_id ON public.profiles USING btree (account_id, id);
CREATE INDEX ix_reference_events_at ON public.reference_events USING btree (at);
CREATE INDEX ix_reference_events_reference_id ON public.reference_events USING btree (reference_id);
CREATE INDEX ix_runs_account_id_id ON public.runs USING btree (account_id, id);
CREATE INDEX ix_skipped_pages_run_id ON public.skipped_pages USING btree (run_id);
CREATE INDEX ix_source_runs_run_id ON public.source_runs USING btree (run_id);
CREATE INDEX ix_source_runs_target_digest_source ON public.source_runs USING btree (target_digest, source);
CREATE INDEX ix_target_runs_run_id ON public.target_runs USING btree (run_id);
CREATE INDEX ix_targets_account_id_id ON public.targets USING btree (account_id, id);
CREATE INDEX ix_visits_site_id ON public.visits USING btree (site_id);
CREATE INDEX ix_visits_site_id_status_at ON public.visits USING btree (site_id, status, at);
CREATE INDEX page_references_search ON public.page_references USING gin (array_to_tsvector(string_to_array(search_terms, ' '::text)));
CREATE INDEX profiles_search ON public.profiles USING gin (array_to_tsvector(string_to_array(search_terms, ' '::text)));
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT fk_access_keys_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.batched_sites
    ADD CONSTRAINT fk_batched_sites_site_id FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_site_id FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_visit_id FOREIGN KEY (visit_id) REFERENCES public.visits(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT fk_corrections_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT fk_destinations_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.filters
    ADD CONSTRAINT fk_filters_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.held_back
    ADD CONSTRAINT fk_held_back_site_id FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT fk_outbox_destination_id FOREIGN KEY (destination_id) REFERENCES public.destinations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.page_readings
    ADD CONSTRAINT fk_page_readings_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.page_references
    ADD CONSTRAINT fk_page_references_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT fk_profiles_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reader_answers
    ADD CONSTRAINT fk_reader_answers_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reference_events
    ADD CONSTRAINT fk_reference_events_reference_id FOREIGN KEY (reference_id) REFERENCES public.page_references(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reference_overlays
    ADD CONSTRAINT fk_reference_overlays_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reference_overlays
    ADD CONSTRAINT fk_reference_overlays_reference_id FOREIGN KEY (reference_id) REFERENCES public.page_references(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.site_memories
    ADD CONSTRAINT fk_site_memories_site_id FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.site_publishers
    ADD CONSTRAINT fk_site_publishers_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sites
    ADD CONSTRAINT fk_sites_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.skipped_pages
    ADD CONSTRAINT fk_skipped_pages_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.source_runs
    ADD CONSTRAINT fk_source_runs_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT fk_subscriptions_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT fk_subscriptions_target_id FOREIGN KEY (target_id) REFERENCES public.targets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.target_looks
    ADD CONSTRAINT fk_target_looks_target_id FOREIGN KEY (target_id) REFERENCES public.targets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.target_pages
    ADD CONSTRAINT fk_target_pages_target_id FOREIGN KEY (target_id) REFERENCES public.targets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.target_runs
    ADD CONSTRAINT fk_target_runs_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.target_runs
    ADD CONSTRAINT fk_target_runs_target_id FOREIGN KEY (target_id) REFERENCES public.targets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.targets
    ADD CONSTRAINT fk_targets_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.visits
    ADD CONSTRAINT fk_visits_site_id FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
