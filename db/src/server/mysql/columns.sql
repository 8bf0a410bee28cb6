SELECT table_schema, table_name, column_name, column_type, column_comment, column_key
FROM information_schema.columns
WHERE table_schema $scope AND privileges LIKE '%select%'
ORDER BY ordinal_position
