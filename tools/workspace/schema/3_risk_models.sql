-- Models from `risk train`, as their files hold them.

-- A row never changes and its ID is never used again, so a loaded model can be kept by its ID.
CREATE TABLE risk_models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  recipe TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  created INTEGER NOT NULL,
  bytes BLOB NOT NULL
) STRICT;
