SELECT table_oid, schema_name, table_name, comment, NULL AS sql, estimated_size FROM duckdb_tables() WHERE NOT internal
UNION ALL
SELECT view_oid, schema_name, view_name, comment, sql, NULL FROM duckdb_views() WHERE NOT internal
ORDER BY 2, 3
