-- Reports, classifications, users, labels, models and the log. A released file of this folder never
-- changes: the next version of the schema is a new file.
--
-- Times are seconds since 1970. Enumerators are stored by name (names.h).

-- One row.
CREATE TABLE state (
  -- An import writes its reports above this key, in many short transactions, and then raises it.
  published INTEGER NOT NULL DEFAULT 0,
  -- Likewise, applying a model writes the classifications of the next run, and then raises this.
  run INTEGER NOT NULL DEFAULT 0,
  size INTEGER NOT NULL DEFAULT 0,  -- Of current_reports.
  seed INTEGER NOT NULL,
  first_readings INTEGER NOT NULL DEFAULT 0,  -- Handed out so far.
  sample_size INTEGER NOT NULL DEFAULT 0,     -- What the last draw asked for,
  sampled_from INTEGER NOT NULL DEFAULT 0,    -- and `size` at that time.
  draws INTEGER NOT NULL DEFAULT 0,
  reports_revision INTEGER NOT NULL DEFAULT 0,
  labels_revision INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO state (seed) VALUES (random());

-- No row until the defaults are changed.
CREATE TABLE settings (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  learner TEXT NOT NULL,
  vectors TEXT NOT NULL,
  strategy TEXT NOT NULL,
  validation_share REAL NOT NULL,
  double_reading_share REAL NOT NULL,
  lease_minutes INTEGER NOT NULL
) STRICT;

CREATE TABLE lexicons (position INTEGER PRIMARY KEY, entries TEXT NOT NULL) STRICT;

-- One row for each version. It is kept narrow, since searches pass over all of it.
CREATE TABLE reports (
  key INTEGER PRIMARY KEY,
  next INTEGER,
  -- What settle() makes of the labels, written in the transaction that adds one.
  status TEXT NOT NULL,
  label TEXT,
  flagged INTEGER NOT NULL DEFAULT 0,
  last_event INTEGER NOT NULL DEFAULT 0,
  doubled INTEGER NOT NULL DEFAULT 0,  -- Chosen for a second reading.
  time INTEGER,
  has_clock INTEGER NOT NULL,
  id TEXT NOT NULL,
  patient_id TEXT NOT NULL,
  encounter_id TEXT NOT NULL,
  modality TEXT NOT NULL,
  origin INTEGER NOT NULL,  -- The key of the first version.
  version INTEGER NOT NULL DEFAULT 1,
  previous INTEGER,
  digest INTEGER NOT NULL,   -- Of the text, whatever its line breaks and spacing.
  wording INTEGER NOT NULL,  -- Of the text, whatever its letter case too.
  stratum INTEGER NOT NULL
) STRICT;
CREATE INDEX reports_by_id ON reports (id, digest);
CREATE INDEX reports_by_status ON reports (status, doubled);

CREATE VIEW published_reports AS
  SELECT * FROM reports WHERE key <= (SELECT published FROM state);
CREATE VIEW current_reports AS
  SELECT * FROM published_reports WHERE next IS NULL OR next > (SELECT published FROM state);

CREATE TABLE texts (report INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
CREATE VIRTUAL TABLE words USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
-- Each batch of an import adds a segment. Merged 16 at a time, not 4, they are rewritten less.
INSERT INTO words (words, rank) VALUES ('automerge', 16), ('crisismerge', 32);

CREATE TABLE classifications (
  run INTEGER NOT NULL,
  report INTEGER NOT NULL,
  label TEXT,
  review_reason TEXT NOT NULL,
  probability REAL,
  side TEXT NOT NULL,
  acuity TEXT NOT NULL,
  review TEXT NOT NULL,
  evidence_begin INTEGER NOT NULL,
  evidence_end INTEGER NOT NULL,
  findings TEXT NOT NULL,  -- See storage/stored_findings.h.
  PRIMARY KEY (run, report)
) STRICT, WITHOUT ROWID;
CREATE INDEX classifications_by_label ON classifications (run, label, review_reason);

CREATE VIEW current_classifications AS
  SELECT * FROM classifications WHERE run = (SELECT run FROM state);

CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  labels INTEGER NOT NULL,
  created INTEGER NOT NULL,
  bytes BLOB NOT NULL
) STRICT;

-- Each application of a model, or of the reader. Run 0 is the reader's, and has no row.
CREATE TABLE runs (
  run INTEGER PRIMARY KEY,
  model INTEGER REFERENCES models,
  name TEXT NOT NULL,
  time INTEGER NOT NULL,
  reports INTEGER NOT NULL
) STRICT;

CREATE TABLE class_changes (
  run INTEGER NOT NULL,
  report INTEGER NOT NULL,
  old_label TEXT,
  new_label TEXT,
  PRIMARY KEY (run, report)
) STRICT, WITHOUT ROWID;

CREATE TABLE curve (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  labels INTEGER NOT NULL,
  validation_labels INTEGER NOT NULL,
  learner TEXT NOT NULL,
  strategy TEXT NOT NULL,
  changed REAL,
  accuracy REAL, accuracy_low REAL, accuracy_high REAL
) STRICT;

CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  role TEXT NOT NULL,
  password_hash TEXT NOT NULL,
  disabled INTEGER NOT NULL DEFAULT 0,
  created INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash BLOB NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  user INTEGER NOT NULL REFERENCES users,
  name TEXT NOT NULL,
  created INTEGER NOT NULL,
  expires INTEGER
) STRICT;

CREATE TABLE labels (
  id INTEGER PRIMARY KEY,
  report INTEGER NOT NULL REFERENCES reports,
  user INTEGER REFERENCES users,
  time INTEGER NOT NULL,
  action TEXT NOT NULL,
  purpose TEXT NOT NULL,
  label TEXT,
  findings TEXT,
  flag INTEGER,
  note TEXT NOT NULL,
  undoes INTEGER,
  client_key TEXT
) STRICT;
CREATE INDEX labels_by_report ON labels (report);
CREATE INDEX labels_by_user ON labels (user) WHERE user IS NOT NULL;
CREATE UNIQUE INDEX labels_by_undoes ON labels (undoes) WHERE undoes IS NOT NULL;
CREATE UNIQUE INDEX labels_by_client_key ON labels (user, client_key) WHERE client_key IS NOT NULL;

CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels
  BEGIN SELECT raise(ABORT, 'labels are append-only'); END;
-- Only an import that was never published may be taken back.
CREATE TRIGGER labels_stay BEFORE DELETE ON labels WHEN old.report <= (SELECT published FROM state)
  BEGIN SELECT raise(ABORT, 'labels are append-only'); END;

CREATE VIEW standing_labels AS
  SELECT * FROM labels AS l
  WHERE action <> 'undo' AND NOT EXISTS (SELECT 1 FROM labels WHERE undoes = l.id);

CREATE TABLE leases (
  user INTEGER PRIMARY KEY REFERENCES users,
  report INTEGER NOT NULL UNIQUE,
  expires INTEGER NOT NULL
) STRICT;

-- A report never leaves the sample, and its later versions belong to it too.
CREATE TABLE validation (
  origin INTEGER PRIMARY KEY,
  report INTEGER NOT NULL,   -- Its current version.
  wording INTEGER NOT NULL,  -- Of that version.
  draw INTEGER NOT NULL,     -- The last one that included it,
  position INTEGER NOT NULL  -- and its place there.
) STRICT;
CREATE INDEX validation_in_order ON validation (draw DESC, position);
CREATE UNIQUE INDEX validation_by_report ON validation (report);
CREATE INDEX validation_by_wording ON validation (wording);

-- In each draw, a report's inclusion probability was drawn / population of its stratum.
CREATE TABLE validation_draws (
  draw INTEGER NOT NULL,
  stratum INTEGER NOT NULL,
  time INTEGER NOT NULL,
  population INTEGER NOT NULL,
  drawn INTEGER NOT NULL,
  PRIMARY KEY (draw, stratum)
) STRICT;

CREATE TABLE log (
  number INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  user INTEGER REFERENCES users,
  user_name TEXT NOT NULL,
  action TEXT NOT NULL,
  report INTEGER,
  detail TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_user ON log (user);
CREATE INDEX log_by_report ON log (report);

CREATE TRIGGER log_never_changes BEFORE UPDATE ON log
  BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_stays BEFORE DELETE ON log
  BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
