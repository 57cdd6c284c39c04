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
-- The overview and its lists read these alone.
CREATE INDEX episodes_in_order
  ON episodes (month, onset, first_report, ward, label, origin, counts, coding, needs_review);
CREATE INDEX stays_in_order ON stays (admitted, ward, has_codes, code_label, code_origin);
CREATE INDEX stays_by_kind ON stays (ward, month, has_codes, code_label, code_origin);
CREATE INDEX reports_flagged ON reports (key) WHERE flagged;
CREATE INDEX classifications_doubted ON classifications (run, report, review_reason)
  WHERE review_reason <> '';
-- On an expression, so that a search by date still passes over the table, which is quicker.
CREATE INDEX reports_by_time ON reports (time + 0);

CREATE INDEX episodes_by_patient ON episodes (patient, first_report);

-- Whether marks are worked off by the audit too, as they are once there are encounters or codes.
ALTER TABLE state ADD COLUMN auditing INTEGER NOT NULL DEFAULT 0;
UPDATE state SET auditing =
  EXISTS (SELECT 1 FROM current_encounters) OR EXISTS (SELECT 1 FROM current_code_lists);

-- Without the audit, no mark has been worked off yet.
INSERT INTO stale (due, patient, encounter, report)
  SELECT 0, patient, iif(patient = '', encounter, ''), iif(patient || encounter = '', key, NULL)
  FROM current_reports WHERE (SELECT auditing FROM state)
  UNION SELECT 0, patient, iif(patient = '', encounter, ''), NULL FROM current_encounters;
