-- Patients in hospital and their risks. See watching/inpatients.h.

-- One row for each stay that has no discharge. Times are on the hospital's clock.
CREATE TABLE watch (
  encounter TEXT PRIMARY KEY,  -- id_key() of the ID.
  admitted INTEGER NOT NULL,
  ward TEXT NOT NULL,
  due INTEGER,  -- Unless NULL, it waits to be scored. Each change gives it a new random value.
  -- The rest is NULL until it has been scored.
  seen INTEGER,      -- Its latest record.
  measured INTEGER,  -- Its latest measurement.
  has_clot INTEGER,
  improve INTEGER,
  -- A risk lapses with the measurements behind it.
  risk_12h REAL, risk_12h_until INTEGER,
  risk_24h REAL, risk_24h_until INTEGER,
  blood REAL, blood_until INTEGER,
  scored_until INTEGER,  -- The last of those three,
  high_until INTEGER,    -- and the last among the risks that are high.
  details BLOB           -- See watching/stored_risks.h.
) STRICT;
CREATE INDEX watch_due ON watch (admitted) WHERE due IS NOT NULL;
CREATE INDEX watch_by_time ON watch (seen, ward, admitted, measured);

-- The latest admission or discharge of anyone, which tells how far the feed has come.
CREATE TABLE watch_clock (latest INTEGER NOT NULL) STRICT;
INSERT INTO watch_clock VALUES (0);

CREATE TRIGGER watch_follows_new_models AFTER INSERT ON risk_models
  WHEN new.recipe <> 'improvement' BEGIN UPDATE watch SET due = random(); END;
CREATE TRIGGER watch_follows_removed_models AFTER DELETE ON risk_models
  WHEN old.recipe <> 'improvement' BEGIN UPDATE watch SET due = random(); END;
