BEGIN TRANSACTION;
CREATE TABLE "access_keys" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_access_keys_digest UNIQUE (digest), 
	CONSTRAINT fk_access_keys_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	password_hash TEXT, 
	CONSTRAINT uq_accounts_name UNIQUE (name)
);
INSERT INTO "accounts" VALUES(1,'local',NULL);
INSERT INTO "accounts" VALUES(2,'desk','$argon2id$v=19$m=65536,t=3,p=4$eWHRNd1GodQxcGMAt8WGzA$JQMCyG793XJ3quC/UBbj7n2K5G7xKOqgj2xAip4MYmg');
CREATE TABLE batched_sites (
	site_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	misses INTEGER NOT NULL, 
	held_until DATETIME, 
	CONSTRAINT pk_batched_sites PRIMARY KEY (site_id), 
	CONSTRAINT fk_batched_sites_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	visit_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	block_type TEXT NOT NULL, 
	text TEXT, 
	old_text TEXT, 
	link TEXT, 
	fingerprint TEXT, 
	gone_at DATETIME, context TEXT, search_terms TEXT, 
	CONSTRAINT fk_changes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_visit_id FOREIGN KEY(visit_id) REFERENCES visits (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(1,1,1,2,'2026-01-02 00:00:00.000000','added','paragraph','Lamp recall',NULL,NULL,'9c31e17ca0f04a1b',NULL,'Notices','lamp notices recall');
CREATE TABLE corrections (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	field TEXT NOT NULL, 
	value TEXT, 
	site TEXT, 
	url TEXT, 
	target TEXT, 
	mention TEXT, 
	passage TEXT, 
	at DATETIME NOT NULL, 
	url_digest VARCHAR(32), 
	target_digest VARCHAR(32), 
	wordings JSON NOT NULL, 
	CONSTRAINT fk_corrections_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE destinations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	shown_url TEXT NOT NULL, 
	every_hours INTEGER NOT NULL, 
	filters JSON NOT NULL, 
	due_at DATETIME NOT NULL, 
	sent_at DATETIME, 
	error TEXT, published_within INTEGER, name TEXT, 
	CONSTRAINT fk_destinations_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "destinations" VALUES(1,1,'https://hooks.example/webref','jsons://hooks.example/…bref',24,'["Recalls"]','2026-12-26 20:12:54.138320',NULL,NULL,NULL,NULL);
CREATE TABLE "filters" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	expression TEXT NOT NULL, 
	site TEXT, 
	CONSTRAINT fk_filters_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_filters_account_id_label UNIQUE (account_id, label)
);
INSERT INTO "filters" VALUES(1,1,'Recalls','recall OR リコール',NULL);
CREATE TABLE held_back (
	site_id INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	differences JSON NOT NULL, 
	CONSTRAINT pk_held_back PRIMARY KEY (site_id, slot), 
	CONSTRAINT fk_held_back_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "held_back" VALUES(1,0,'2026-01-02 00:00:00.000000','[["edited", "a relative time", "Kite sale 5分前", "Kite sale 3分前"]]');
CREATE TABLE jobs (
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	account_id INTEGER, 
	server TEXT, 
	started_at DATETIME, 
	finished_at DATETIME, 
	outcome TEXT, 
	failure TEXT, 
	failures INTEGER NOT NULL, 
	not_before DATETIME, 
	CONSTRAINT pk_jobs PRIMARY KEY (name), 
	CONSTRAINT fk_jobs_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	destination_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	heading TEXT NOT NULL, 
	url TEXT NOT NULL, 
	lines JSON NOT NULL, 
	total INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_destination_id FOREIGN KEY(destination_id) REFERENCES destinations (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,1,'2026-01-02 00:00:00.000000','1 change on Page','shop.example','["[Recalls] + Lamp recall"]',1,'/sites/1',0);
CREATE TABLE page_readings (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	question VARCHAR(32) NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	first_at DATETIME NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_page_readings PRIMARY KEY (id), 
	CONSTRAINT fk_page_readings_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_page_readings_account_id_question_url_digest UNIQUE (account_id, question, url_digest)
);
CREATE TABLE "page_references" (
	id INTEGER NOT NULL, 
	target_digest VARCHAR(32) NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	passage_digest VARCHAR(32), 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	target TEXT NOT NULL, 
	anchor_text TEXT, 
	passage TEXT, 
	pattern TEXT, 
	passage_type TEXT, 
	polarity TEXT, 
	same_site BOOLEAN NOT NULL, 
	source TEXT NOT NULL, 
	title TEXT, 
	publisher TEXT, 
	publisher_kind TEXT, 
	author TEXT, 
	subject TEXT, 
	href TEXT, 
	state TEXT NOT NULL, 
	fetched_at DATETIME NOT NULL, 
	errors JSON NOT NULL, 
	origin TEXT, 
	scope TEXT, 
	rendered BOOLEAN, 
	link_url TEXT, 
	surroundings BLOB, 
	mentions JSON DEFAULT '[]' NOT NULL, 
	published_at TEXT, 
	polarity_confidence FLOAT, 
	target_kind TEXT DEFAULT 'url' NOT NULL, 
	definition VARCHAR(32), 
	withdrawn BOOLEAN DEFAULT 0 NOT NULL, 
	changed_at DATETIME, 
	account_id INTEGER, 
	audience INTEGER DEFAULT '0' NOT NULL, 
	found_at DATETIME, 
	marks JSON, reader_decided JSON DEFAULT '[]' NOT NULL, search_terms TEXT, 
	CONSTRAINT pk_page_references PRIMARY KEY (id), 
	CONSTRAINT fk_page_references_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_page_references_target_digest_url_digest_audience UNIQUE (target_digest, url_digest, audience)
);
INSERT INTO "page_references" VALUES(1,'7da74d542018bc71e6c001875eabe8de','06618090721a974b8bb10744a5919a03','32cb4cb48a1292f181697b3eae9eb361','blog.example','blog.example','lamp.example','ひかりランプの案内','ひかりランプの案内は分かりやすい。','sentence','page_opinion','positive',0,'pages','書斎の照明','見本商事株式会社','company',NULL,'書斎の照明','https://lamp.example/','unchanged','2026-01-01 00:00:00.000000','[]','listed','page',0,'https://lamp.example/',X'9601D920356437356663353764636531306163646464616639353961623531613830393010C391CE0C11D68E92CE10071E5FCE10CE4B5E','[]',NULL,NULL,'url',NULL,0,'2026-01-01 00:00:00.000000',1,1,'2026-01-01 00:00:00.000000',NULL,'[]','blog example い かり すい の案 の照 は分 ひか やす りや りラ プの ラン ンプ 事株 会社 内 内は 分か 商事 式会 斎の 明 書斎 本商 株式 案内 照明 社 見本');
CREATE TABLE "profiles" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	title TEXT, 
	language TEXT, 
	site_name TEXT, 
	publisher TEXT, 
	publisher_kind TEXT, 
	publisher_confidence FLOAT, 
	publisher_evidence JSON NOT NULL, 
	author TEXT, 
	author_evidence JSON NOT NULL, 
	posts JSON NOT NULL, 
	subject TEXT, 
	sections JSON NOT NULL, 
	fetched_at DATETIME NOT NULL, 
	errors JSON NOT NULL, 
	published_at TEXT, 
	reader_decided JSON DEFAULT '[]' NOT NULL, search_terms TEXT, 
	CONSTRAINT fk_profiles_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_profiles_account_id_url_digest UNIQUE (account_id, url_digest)
);
INSERT INTO "profiles" VALUES(1,1,'06618090721a974b8bb10744a5919a03','blog.example','blog.example','書斎の照明','ja',NULL,'見本商事株式会社','company',0.99,'[{"text": "運営会社：見本商事株式会社", "rule": "operator", "cell": [2, 2], "url": null}, {"text": "運営会社：見本商事株式会社", "rule": "legal_name", "cell": [2, 2], "url": null}]',NULL,'[]','[]','書斎の照明','[{"kind": "text", "heading": null, "subject": "ひかりランプの案内"}]','2026-01-01 00:00:00.000000','[]',NULL,'[]','blog example の照 事株 会社 商事 式会 斎の 明 書斎 本商 株式 照明 社 見本');
CREATE TABLE reader_answers (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	question VARCHAR(32) NOT NULL, 
	answer TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_reader_answers PRIMARY KEY (id), 
	CONSTRAINT fk_reader_answers_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_reader_answers_account_id_question UNIQUE (account_id, question)
);
CREATE TABLE reference_events (
	id INTEGER NOT NULL, 
	reference_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	passage TEXT, 
	old_passage TEXT, mention TEXT, passage_type TEXT, polarity TEXT, wording TEXT, 
	CONSTRAINT pk_reference_events PRIMARY KEY (id), 
	CONSTRAINT fk_reference_events_reference_id FOREIGN KEY(reference_id) REFERENCES page_references (id) ON DELETE CASCADE
);
INSERT INTO "reference_events" VALUES(1,1,'new','2026-01-01 00:00:00.000000','ひかりランプの案内は分かりやすい。',NULL,'32cb4c',NULL,NULL,NULL);
CREATE TABLE reference_overlays (
	reference_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	hidden_mentions TEXT, 
	passage TEXT, 
	passage_type TEXT, 
	polarity TEXT, 
	anchor_text TEXT, 
	href TEXT, 
	author TEXT, 
	published_at TEXT, 
	publisher TEXT, 
	publisher_kind TEXT, 
	pattern TEXT, 
	polarity_confidence FLOAT, 
	corrected JSON, 
	mentions JSON, 
	marks JSON, 
	reader_decided JSON, 
	CONSTRAINT pk_reference_overlays PRIMARY KEY (reference_id, account_id), 
	CONSTRAINT fk_reference_overlays_reference_id FOREIGN KEY(reference_id) REFERENCES page_references (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reference_overlays_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE routines (
	name TEXT NOT NULL, 
	last_at DATETIME NOT NULL, 
	second_last_at DATETIME, 
	third_last_at DATETIME, 
	CONSTRAINT pk_routines PRIMARY KEY (name)
);
CREATE TABLE "runs" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	spider TEXT NOT NULL, 
	arguments JSON NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	status TEXT NOT NULL, 
	failure TEXT, 
	counts JSON NOT NULL, 
	CONSTRAINT fk_runs_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "runs" VALUES(1,1,'references','{"targets": "lamp.example", "pages": "blog.example", "sources": "hackernews"}','2026-12-25 20:12:43.444719','2026-12-25 20:12:44.801085','finished',NULL,'{"skipped": 1, "pages": 1, "new references": 1}');
INSERT INTO "runs" VALUES(2,1,'profile','{"urls": "blog.example"}','2026-12-25 20:12:46.407137','2026-12-25 20:12:47.439045','finished',NULL,'{"profiles": 1}');
INSERT INTO "runs" VALUES(3,1,'watch','{"sites": "shop.example"}','2026-12-25 20:12:49.174020','2026-12-25 20:12:49.890902','finished',NULL,'{"baseline": 1}');
INSERT INTO "runs" VALUES(4,1,'watch','{}','2026-12-25 20:12:58.089535','2026-12-25 20:13:00.160211','finished',NULL,'{"changed": 1}');
CREATE TABLE server_secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_server_secrets PRIMARY KEY (name)
);
CREATE TABLE servers (
	id TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
CREATE TABLE site_memories (
	site_id INTEGER NOT NULL, 
	memory BLOB NOT NULL, 
	CONSTRAINT pk_site_memories PRIMARY KEY (site_id), 
	CONSTRAINT fk_site_memories_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "site_memories" VALUES(1,X'9601C408685951840A843599C3C4105703ACA893D077E5D88D43F11549097EC3C4F278019B3269EA118E39860F6B167CF0923EB77CF3132986090C40A116EF736ED1FF7745C2849A10AAEE30082338AB7D12730B148A52931373720E6CCD28292928B6D2D72FCEC82FD04BAD004AE5A4EAAF2C482C4A4C2F4A2CC898C57084438B855571FA931F73CED9D9DEF87DCE3A7E43F93986CA809BE7182CC2E42630709DE3FDB591E55C663857038238708081F1D0A1430C0C8710EE023BA2325575AD9874C2BE8DDE9925A90AC58939A90AA64F3BDA9E76F612760AE3118EFE039FB88AE7D8CF3BF7F9F121C7733E5FCF7D38C700648289098CFCE7143F863C3A9719BA93014A001D8570CA44EC9E05BB1A00A12D9B71');
CREATE TABLE site_publishers (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	site_digest VARCHAR(32) NOT NULL, 
	site TEXT NOT NULL, 
	model VARCHAR(32) NOT NULL, 
	name TEXT, 
	kind TEXT, 
	confidence FLOAT, 
	site_name TEXT, 
	evidence JSON NOT NULL, 
	found_at DATETIME NOT NULL, 
	CONSTRAINT pk_site_publishers PRIMARY KEY (id), 
	CONSTRAINT fk_site_publishers_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_site_publishers_account_id_site_digest UNIQUE (account_id, site_digest)
);
INSERT INTO "site_publishers" VALUES(1,1,'06618090721a974b8bb10744a5919a03','blog.example','539daa96211732affc09400a36e48107','見本商事株式会社','company',0.99,NULL,'[{"text": "運営会社：見本商事株式会社", "rule": "operator", "cell": [2, 2], "url": "https://blog.example/"}, {"text": "運営会社：見本商事株式会社", "rule": "legal_name", "cell": [2, 2], "url": "https://blog.example/"}]','2026-01-01 00:00:00.000000');
CREATE TABLE sites (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	title TEXT, 
	category TEXT, 
	options JSON NOT NULL, 
	paused BOOLEAN NOT NULL, 
	revision INTEGER NOT NULL, 
	status TEXT, 
	reason TEXT, 
	visited_at DATETIME, 
	due_at DATETIME, 
	first_read_at DATETIME, 
	read_at DATETIME, 
	changed_at DATETIME, 
	visit_count INTEGER NOT NULL, 
	update_count INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	not_found INTEGER NOT NULL, 
	reading JSON, 
	noisy_visits INTEGER NOT NULL, 
	failure_listed BOOLEAN NOT NULL, session JSON, rules JSON, 
	CONSTRAINT fk_sites_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_sites_account_id_url_digest UNIQUE (account_id, url_digest)
);
INSERT INTO "sites" VALUES(1,1,'a953c56282aed546e5da527c13736c63','shop.example','shop.example','Page',NULL,'{}',0,2,'changed',NULL,'2026-01-02 00:00:00.000000','2026-01-02 00:54:00.000000','2026-01-01 00:00:00.000000','2026-01-02 00:00:00.000000','2026-01-02 00:00:00.000000',2,1,0,0,'{"view": {}, "settings": "hash, with text", "kind": "page", "checksum": 2139424293, "validators": {}}',1,0,NULL,NULL);
CREATE TABLE skipped_pages (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	CONSTRAINT pk_skipped_pages PRIMARY KEY (id), 
	CONSTRAINT fk_skipped_pages_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "skipped_pages" VALUES(1,1,'lamp.example','HTTP 404; links to it are still collected');
CREATE TABLE source_runs (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	target_digest VARCHAR(32) NOT NULL, 
	target TEXT NOT NULL, 
	status TEXT NOT NULL, 
	hits INTEGER NOT NULL, 
	reason TEXT, 
	at DATETIME NOT NULL, question VARCHAR(32), since DATETIME, 
	CONSTRAINT pk_source_runs PRIMARY KEY (id), 
	CONSTRAINT fk_source_runs_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "source_runs" VALUES(1,1,'hackernews','7da74d542018bc71e6c001875eabe8de','lamp.example','failed',0,'HTTP 404','2026-12-25 20:12:44.473036',NULL,NULL);
CREATE TABLE subscriptions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	recipients JSON NOT NULL, 
	target_id INTEGER, 
	category TEXT, 
	every TEXT NOT NULL, 
	hour INTEGER NOT NULL, 
	zone TEXT, 
	language TEXT NOT NULL, 
	since DATE NOT NULL, 
	until DATE, 
	reached JSON NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	sending_until DATETIME, 
	is_asked_for BOOLEAN NOT NULL, 
	sent_at DATETIME, 
	error TEXT, 
	CONSTRAINT fk_subscriptions_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_subscriptions_target_id FOREIGN KEY(target_id) REFERENCES targets (id) ON DELETE CASCADE
);
CREATE TABLE target_looks (
	target_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	newest_event INTEGER NOT NULL, 
	earlier_at DATETIME, 
	earlier_event INTEGER NOT NULL, 
	CONSTRAINT pk_target_looks PRIMARY KEY (target_id), 
	CONSTRAINT fk_target_looks_target_id FOREIGN KEY(target_id) REFERENCES targets (id) ON DELETE CASCADE
);
CREATE TABLE target_pages (
	id INTEGER NOT NULL, 
	target_id INTEGER NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	url TEXT NOT NULL, 
	question VARCHAR(32), 
	failures INTEGER NOT NULL, 
	reason TEXT, 
	tried_at DATETIME, 
	CONSTRAINT pk_target_pages PRIMARY KEY (id), 
	CONSTRAINT uq_target_pages_target_id_url_digest UNIQUE (target_id, url_digest), 
	CONSTRAINT fk_target_pages_target_id FOREIGN KEY(target_id) REFERENCES targets (id) ON DELETE CASCADE
);
CREATE TABLE target_runs (
	target_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	is_alone BOOLEAN NOT NULL, 
	CONSTRAINT pk_target_runs PRIMARY KEY (target_id), 
	CONSTRAINT fk_target_runs_target_id FOREIGN KEY(target_id) REFERENCES targets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_target_runs_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE "targets" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	url_digest VARCHAR(32) NOT NULL, 
	url TEXT NOT NULL, 
	kind TEXT DEFAULT 'url' NOT NULL, 
	scope TEXT DEFAULT 'page' NOT NULL, 
	sources TEXT, 
	lists JSON DEFAULT '{}' NOT NULL, 
	interval_seconds BIGINT, 
	followed_at DATETIME, 
	CONSTRAINT uq_targets_account_id_url_digest UNIQUE (account_id, url_digest), 
	CONSTRAINT fk_targets_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "targets" VALUES(1,1,'7da74d542018bc71e6c001875eabe8de','lamp.example','url','page',NULL,'{}',NULL,NULL);
CREATE TABLE visits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, model_summary TEXT, failures INTEGER, is_slowed BOOLEAN, 
	CONSTRAINT fk_visits_site_id FOREIGN KEY(site_id) REFERENCES sites (id) ON DELETE CASCADE
);
INSERT INTO "visits" VALUES(1,1,'2026-01-01 00:00:00.000000','baseline',NULL,NULL,NULL,NULL);
INSERT INTO "visits" VALUES(2,1,'2026-01-02 00:00:00.000000','changed',NULL,NULL,NULL,NULL);
CREATE TABLE webref_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT webref_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "webref_version" VALUES('0011');
CREATE INDEX ix_reference_events_at ON reference_events (at);
CREATE INDEX ix_reference_events_reference_id ON reference_events (reference_id);
CREATE INDEX ix_outbox_destination_id_attempts ON outbox (destination_id, attempts);
CREATE INDEX ix_skipped_pages_run_id ON skipped_pages (run_id);
CREATE INDEX ix_source_runs_run_id ON source_runs (run_id);
CREATE INDEX ix_source_runs_target_digest_source ON source_runs (target_digest, source);
CREATE INDEX ix_visits_site_id ON visits (site_id);
CREATE INDEX ix_visits_site_id_status_at ON visits (site_id, status, at);
CREATE INDEX ix_changes_account_id_at_id ON changes (account_id, at, id);
CREATE INDEX ix_changes_site_id_at_id ON changes (site_id, at, id);
CREATE INDEX ix_changes_site_id_fingerprint ON changes (site_id, fingerprint);
CREATE INDEX ix_changes_visit_id ON changes (visit_id);
CREATE INDEX ix_page_references_target_digest_id ON page_references (target_digest, id);
CREATE INDEX ix_page_references_url_digest ON page_references (url_digest);
CREATE INDEX ix_page_references_target_digest_state_polarity ON page_references (target_digest, state, polarity);
CREATE INDEX ix_corrections_site ON corrections (site);
CREATE INDEX ix_corrections_url_digest ON corrections (url_digest);
CREATE INDEX ix_targets_account_id_id ON targets (account_id, id);
CREATE INDEX ix_profiles_account_id_id ON profiles (account_id, id);
CREATE INDEX ix_runs_account_id_id ON runs (account_id, id);
CREATE TRIGGER changes_search_insert AFTER INSERT ON changes BEGIN INSERT INTO changes_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE TRIGGER changes_search_delete AFTER DELETE ON changes BEGIN INSERT INTO changes_search (changes_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms); END;
CREATE TRIGGER changes_search_update AFTER UPDATE OF search_terms ON changes WHEN old.search_terms IS NOT new.search_terms BEGIN INSERT INTO changes_search (changes_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms);INSERT INTO changes_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE TRIGGER page_references_search_insert AFTER INSERT ON page_references BEGIN INSERT INTO page_references_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE TRIGGER page_references_search_delete AFTER DELETE ON page_references BEGIN INSERT INTO page_references_search (page_references_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms); END;
CREATE TRIGGER page_references_search_update AFTER UPDATE OF search_terms ON page_references WHEN old.search_terms IS NOT new.search_terms BEGIN INSERT INTO page_references_search (page_references_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms);INSERT INTO page_references_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE TRIGGER profiles_search_insert AFTER INSERT ON profiles BEGIN INSERT INTO profiles_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE TRIGGER profiles_search_delete AFTER DELETE ON profiles BEGIN INSERT INTO profiles_search (profiles_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms); END;
CREATE TRIGGER profiles_search_update AFTER UPDATE OF search_terms ON profiles WHEN old.search_terms IS NOT new.search_terms BEGIN INSERT INTO profiles_search (profiles_search, rowid, search_terms) VALUES ('delete', old.id, old.search_terms);INSERT INTO profiles_search (rowid, search_terms) VALUES (new.id, new.search_terms); END;
CREATE INDEX ix_target_runs_run_id ON target_runs (run_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',2);
INSERT INTO "sqlite_sequence" VALUES('sites',1);
INSERT INTO "sqlite_sequence" VALUES('visits',2);
INSERT INTO "sqlite_sequence" VALUES('destinations',1);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
INSERT INTO "sqlite_sequence" VALUES('targets',1);
INSERT INTO "sqlite_sequence" VALUES('subscriptions',0);
INSERT INTO "sqlite_sequence" VALUES('filters',1);
INSERT INTO "sqlite_sequence" VALUES('profiles',1);
INSERT INTO "sqlite_sequence" VALUES('access_keys',0);
INSERT INTO "sqlite_sequence" VALUES('runs',4);
CREATE VIRTUAL TABLE changes_search USING fts5(search_terms, content=changes, content_rowid=id, tokenize=ascii, detail=none, columnsize=0);
INSERT INTO changes_search (changes_search) VALUES ('rebuild');
CREATE VIRTUAL TABLE page_references_search USING fts5(search_terms, content=page_references, content_rowid=id, tokenize=ascii, detail=none, columnsize=0);
INSERT INTO page_references_search (page_references_search) VALUES ('rebuild');
CREATE VIRTUAL TABLE profiles_search USING fts5(search_terms, content=profiles, content_rowid=id, tokenize=ascii, detail=none, columnsize=0);
INSERT INTO profiles_search (profiles_search) VALUES ('rebuild');
COMMIT;
