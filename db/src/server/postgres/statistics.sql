SELECT s.attname, s.null_frac,
    CASE WHEN s.n_distinct > 0 THEN s.n_distinct ELSE nullif(-s.n_distinct * greatest(c.reltuples, 0), 0) END,
    array_to_string(s.most_common_vals::text::text[], chr(31)),
    array_to_string(s.histogram_bounds::text::text[], chr(31)),
    s.schemaname, s.tablename, s.inherited
FROM pg_stats AS s
JOIN pg_namespace AS n ON n.nspname = s.schemaname
JOIN pg_class AS c ON (c.relnamespace, c.relname) = (n.oid, s.tablename)
