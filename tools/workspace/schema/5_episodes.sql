-- Episodes and stays, as they are derived from patients' records. See tools/surveillance/episode.h.

-- No row until the defaults are changed.
CREATE TABLE episode_settings (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  episode_days INTEGER NOT NULL,
  together_days INTEGER NOT NULL,
  onset_hours INTEGER NOT NULL,
  discharge_days INTEGER NOT NULL,
  transfer_hours INTEGER NOT NULL,
  count_chronic INTEGER NOT NULL,
  count_superficial INTEGER NOT NULL
) STRICT;

-- The numbers by which addresses name patients. A row is never removed.
CREATE TABLE patients (
  id INTEGER PRIMARY KEY,
  patient TEXT NOT NULL,     -- id_key() of the ID.
  encounter TEXT NOT NULL,   -- Empty, unless this is the unnamed patient of one encounter.
  patient_id TEXT NOT NULL,  -- As it was first written.
  UNIQUE (patient, encounter)
) STRICT;

-- One row for each inpatient encounter that has a time of admission. It keeps its ID.
CREATE TABLE stays (
  id INTEGER PRIMARY KEY,
  encounter TEXT NOT NULL UNIQUE,  -- id_key() of
  encounter_id TEXT NOT NULL,
  patient INTEGER NOT NULL,  -- In `patients`.
  admitted INTEGER NOT NULL, admitted_has_clock INTEGER NOT NULL,
  discharged INTEGER, discharged_has_clock INTEGER NOT NULL,
  month TEXT NOT NULL,  -- Of the admission: 2025-01.
  ward TEXT NOT NULL,
  has_codes INTEGER NOT NULL,
  -- What its codes alone say. Both are NULL unless it has a VTE code that counts.
  code_label TEXT,
  code_origin TEXT
) STRICT;

-- A patient's rows are replaced together, so their IDs do not last.
CREATE TABLE episodes (
  id INTEGER PRIMARY KEY,
  patient INTEGER,  -- In `patients`. NULL for a report with neither a patient nor an encounter.
  onset INTEGER, onset_has_clock INTEGER NOT NULL,
  month TEXT NOT NULL,  -- Of the onset, or empty.
  label TEXT NOT NULL,
  side TEXT NOT NULL,
  origin TEXT NOT NULL,
  chronic INTEGER NOT NULL,
  superficial INTEGER NOT NULL,
  counts INTEGER NOT NULL,  -- In headline rates, and as an outcome of the risk models.
  needs_review INTEGER NOT NULL,
  coding TEXT NOT NULL,
  audit_case INTEGER,       -- That of its first report, which holds the coder's decision.
  encounter TEXT NOT NULL,  -- id_key() of the one in which it was found, or empty.
  stay INTEGER,             -- The one that it is put down to,
  ward TEXT NOT NULL,       -- and that stay's ward.
  first_report INTEGER NOT NULL,
  reports INTEGER NOT NULL  -- How many.
) STRICT;
CREATE INDEX episodes_by_patient ON episodes (patient, first_report);

-- Whether marks are worked off by the audit too, as they are once there are encounters or codes.
ALTER TABLE state ADD COLUMN auditing INTEGER NOT NULL DEFAULT 0;
UPDATE state SET auditing =
  EXISTS (SELECT 1 FROM current_encounters) OR EXISTS (SELECT 1 FROM current_code_lists);

INSERT INTO stale (due, patient, encounter, report)
  SELECT 0, patient, encounter, key FROM current_reports WHERE (SELECT auditing FROM state)
  UNION ALL SELECT 0, patient, encounter, NULL FROM current_encounters;
