-- Two orders may send one result, which then stays until both have taken it back.
CREATE INDEX result_sendings_by_measurement ON result_sendings (measurement);
