SELECT table_schema, table_name, table_type = 'VIEW', engine, table_comment, table_rows, update_time, create_time
FROM information_schema.tables
WHERE table_schema $scope AND table_type IN ('BASE TABLE', 'VIEW', 'SYSTEM VERSIONED')
