WITH labels AS (
    SELECT enumtypid, string_agg(enumlabel, chr(31) ORDER BY enumsortorder) AS labels FROM pg_enum GROUP BY 1
)
SELECT a.attrelid, a.attname,
    CASE
        WHEN labels.labels IS NOT NULL THEN 'enum'
        WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod)
        ELSE format_type(a.atttypid, a.atttypmod)
    END,
    d.description, labels.labels
FROM pg_attribute AS a
JOIN pg_class AS c ON c.oid = a.attrelid
JOIN pg_type AS t ON t.oid = a.atttypid
LEFT JOIN labels ON labels.enumtypid = a.atttypid
LEFT JOIN pg_description AS d ON (d.objoid, d.classoid, d.objsubid) = (a.attrelid, 'pg_class'::regclass, a.attnum)
WHERE a.attnum > 0
  AND NOT a.attisdropped
  AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
  AND NOT c.relispartition
  AND (has_table_privilege(c.oid, 'SELECT') OR has_column_privilege(c.oid, a.attnum, 'SELECT'))
ORDER BY a.attrelid, a.attnum
