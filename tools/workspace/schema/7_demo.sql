-- A row marks the workspace as the demo's. See demo_mark.h.
CREATE TABLE demo (only INTEGER PRIMARY KEY CHECK (only = 1)) STRICT;
