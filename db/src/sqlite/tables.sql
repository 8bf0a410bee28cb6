SELECT list.name, CASE list.type WHEN 'view' THEN definition.sql END
FROM sqlite_schema AS definition
JOIN pragma_table_list AS list ON list.name = definition.name AND list.schema = 'main'
WHERE definition.type IN ('table', 'view')
  AND list.type <> 'shadow'
  AND list.name NOT LIKE 'sqlite\_%' ESCAPE '\'
ORDER BY definition.rowid
