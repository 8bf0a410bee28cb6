SELECT
    (SELECT sum(crc32(concat_ws(' ', table_name, column_name, column_type, column_key, column_comment, privileges)))
     FROM information_schema.columns WHERE table_schema $scope),
    (SELECT sum(crc32(concat(table_name, view_definition))) FROM information_schema.views WHERE table_schema $scope),
    (SELECT sum(crc32(concat_ws(' ', table_name, table_comment, create_time)))
     FROM information_schema.tables WHERE table_schema $scope),
    (SELECT sum(crc32(routine_name)) FROM information_schema.routines WHERE routine_schema $scope)
