-- Encounters, diagnoses, measurements, drug orders, and the coding audit that is derived.
--
-- Columns named `patient` and `encounter` hold id_key() of the IDs, which is what tables are joined on.

-- Rises when an import or an application is published.
ALTER TABLE state ADD COLUMN generation INTEGER NOT NULL DEFAULT 0;

ALTER TABLE reports ADD COLUMN patient TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN encounter TEXT NOT NULL DEFAULT '';
UPDATE reports SET patient = id_key(patient_id), encounter = id_key(encounter_id);
CREATE INDEX reports_by_patient ON reports (patient);
CREATE INDEX reports_by_encounter ON reports (encounter);

-- Every clinical table begins with the same five columns. A row is in sight from the generation that
-- `added` it until the one that `removed` it, so a change is a new row and an import needs no long
-- transaction.
CREATE TABLE encounters (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,
  removed INTEGER,
  patient TEXT NOT NULL,
  encounter TEXT NOT NULL,
  patient_id TEXT NOT NULL,
  encounter_id TEXT NOT NULL,
  admitted INTEGER, admitted_has_clock INTEGER NOT NULL,
  discharged INTEGER, discharged_has_clock INTEGER NOT NULL,
  setting TEXT NOT NULL,
  ward TEXT NOT NULL,
  age REAL,
  sex TEXT NOT NULL
) STRICT;
CREATE INDEX encounters_by_patient ON encounters (patient);
CREATE INDEX encounters_by_encounter ON encounters (encounter);
CREATE INDEX encounters_removed ON encounters (removed) WHERE removed IS NOT NULL;

CREATE VIEW current_encounters AS SELECT e.* FROM encounters AS e CROSS JOIN state
  WHERE added <= generation AND (removed IS NULL OR removed > generation);

-- All the diagnoses of one encounter.
CREATE TABLE code_lists (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,
  removed INTEGER,
  patient TEXT NOT NULL,
  encounter TEXT NOT NULL,
  patient_id TEXT NOT NULL,
  encounter_id TEXT NOT NULL,
  codes TEXT NOT NULL  -- See storage/clinical_rows.h.
) STRICT;
CREATE INDEX code_lists_by_patient ON code_lists (patient);
CREATE INDEX code_lists_by_encounter ON code_lists (encounter);
CREATE INDEX code_lists_removed ON code_lists (removed) WHERE removed IS NOT NULL;

CREATE VIEW current_code_lists AS SELECT c.* FROM code_lists AS c CROSS JOIN state
  WHERE added <= generation AND (removed IS NULL OR removed > generation);

-- As their sources wrote them. See corpora/clinical/measurement.h and drug_order.h.
CREATE TABLE measurements (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,
  removed INTEGER,
  patient TEXT NOT NULL,
  encounter TEXT NOT NULL,
  time INTEGER NOT NULL,
  name TEXT NOT NULL,  -- The code, where the source gave no name.
  has_clock INTEGER NOT NULL,
  elapsed INTEGER NOT NULL,
  recorded INTEGER, recorded_has_clock INTEGER NOT NULL,
  code TEXT NOT NULL,
  value REAL,
  unit TEXT NOT NULL,
  abnormal INTEGER
) STRICT;
-- A query must repeat an index's condition to use it.
CREATE INDEX measurements_by_patient ON measurements (patient, time, name) WHERE patient <> '';
CREATE INDEX measurements_by_encounter ON measurements (encounter, time, name) WHERE encounter <> '';
CREATE INDEX measurements_removed ON measurements (removed) WHERE removed IS NOT NULL;

CREATE VIEW current_measurements AS SELECT m.* FROM measurements AS m CROSS JOIN state
  WHERE added <= generation AND (removed IS NULL OR removed > generation);

CREATE TABLE drug_orders (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,
  removed INTEGER,
  patient TEXT NOT NULL,
  encounter TEXT NOT NULL,
  time INTEGER NOT NULL,
  name TEXT NOT NULL,
  has_clock INTEGER NOT NULL,
  dose REAL,
  unit TEXT NOT NULL,
  route TEXT NOT NULL,
  frequency TEXT NOT NULL
) STRICT;
CREATE INDEX drug_orders_by_patient ON drug_orders (patient, time, name) WHERE patient <> '';
CREATE INDEX drug_orders_by_encounter ON drug_orders (encounter, time, name) WHERE encounter <> '';
CREATE INDEX drug_orders_removed ON drug_orders (removed) WHERE removed IS NOT NULL;

CREATE VIEW current_drug_orders AS SELECT d.* FROM drug_orders AS d CROSS JOIN state
  WHERE added <= generation AND (removed IS NULL OR removed > generation);

-- No row until the defaults are changed.
CREATE TABLE code_settings (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  edition TEXT NOT NULL,
  code_table TEXT NOT NULL
) STRICT;

-- Whose records have changed since anything was derived from them. See deriving/stale.h.
CREATE TABLE stale (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  due INTEGER NOT NULL,  -- A generation.
  patient TEXT NOT NULL,
  encounter TEXT NOT NULL,
  report INTEGER
) STRICT;
CREATE INDEX stale_by_due ON stale (due);
INSERT INTO stale (due, patient, encounter, report)
  SELECT 0, patient, encounter, key FROM current_reports;

-- What the worklist is filtered, sorted and counted by. A row that has nothing more to show stays,
-- as no_vte, since decisions may name it.
CREATE TABLE audit_cases (
  id INTEGER PRIMARY KEY,
  encounter TEXT NOT NULL,
  origin INTEGER NOT NULL,  -- Of an unjoined report, whose `encounter` is empty. Otherwise 0.
  report INTEGER,           -- That report's current version.
  status TEXT NOT NULL,
  outcome TEXT NOT NULL,
  label TEXT,
  modality TEXT NOT NULL,
  month TEXT NOT NULL,
  priority INTEGER NOT NULL,
  time INTEGER NOT NULL,  -- Of the evidence, or else the encounter. 0 if neither has one.
  UNIQUE (encounter, origin)
) STRICT;
CREATE INDEX audit_cases_in_order ON audit_cases (priority, time DESC, id, status, outcome, label, month);
CREATE INDEX audit_cases_by_kind ON audit_cases (status, label, modality, month, outcome, priority);

CREATE TABLE decisions (
  id INTEGER PRIMARY KEY,
  audit_case INTEGER NOT NULL REFERENCES audit_cases,
  user INTEGER NOT NULL REFERENCES users,
  time INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  note TEXT NOT NULL,
  fingerprint INTEGER NOT NULL,  -- Of the evidence that was decided on,
  grounds TEXT NOT NULL,         -- and that evidence in words, a line each.
  undoes INTEGER UNIQUE,
  client_key TEXT
) STRICT;
CREATE INDEX decisions_by_case ON decisions (audit_case);
CREATE UNIQUE INDEX decisions_by_client_key ON decisions (user, client_key) WHERE client_key IS NOT NULL;

CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
  BEGIN SELECT raise(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER decisions_stay BEFORE DELETE ON decisions
  BEGIN SELECT raise(ABORT, 'decisions are append-only'); END;
