-- What hospital feeds have sent, and the reports that their source has withdrawn.

-- The hospital's, for a feed's times in UTC. Empty until an import names it.
ALTER TABLE state ADD COLUMN time_zone TEXT NOT NULL DEFAULT '';

-- Of a report's latest version. Its text and labels stay.
ALTER TABLE reports ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

DROP VIEW current_reports;
CREATE VIEW current_reports AS
  SELECT * FROM published_reports
  WHERE (next IS NULL OR next > (SELECT published FROM state)) AND NOT withdrawn;

-- Each sending that changed a report, so that an older one is known when it comes again. Only
-- imports read these two tables, and they only append. See corpora/feeds/sending.h.
CREATE TABLE report_sendings (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,  -- A generation.
  id TEXT NOT NULL,
  patient TEXT NOT NULL,
  stage INTEGER NOT NULL,
  issued TEXT NOT NULL,
  sent TEXT NOT NULL,
  digest INTEGER NOT NULL,
  addendum TEXT            -- Its text, if it came alone.
) STRICT;
CREATE INDEX report_sendings_by_id ON report_sendings (id);

CREATE TABLE result_sendings (
  key INTEGER PRIMARY KEY,
  added INTEGER NOT NULL,
  order_id TEXT NOT NULL,
  test TEXT NOT NULL,      -- Empty where the whole order is withdrawn.
  patient TEXT NOT NULL,
  stage INTEGER NOT NULL,
  issued TEXT NOT NULL,
  sent TEXT NOT NULL,
  digest INTEGER NOT NULL,
  -- Its row of `measurements` and that row's `added`, since the key of a deleted row is used again.
  measurement INTEGER NOT NULL,
  measurement_added INTEGER NOT NULL
) STRICT;
CREATE INDEX result_sendings_by_test ON result_sendings (order_id, test);
