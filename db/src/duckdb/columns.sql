SELECT table_oid, column_name, data_type, comment FROM duckdb_columns() WHERE NOT internal ORDER BY column_index
