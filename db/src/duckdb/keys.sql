SELECT table_oid, constraint_type, array_to_string(constraint_column_names, chr(31)),
    referenced_table, array_to_string(referenced_column_names, chr(31))
FROM duckdb_constraints()
WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
ORDER BY constraint_index
