-- A foreign key that only a partition declares counts for its whole table.
SELECT DISTINCT coalesce(pg_partition_root(k.conrelid)::oid, k.conrelid), k.contype::text,
    (SELECT string_agg(attname, chr(31) ORDER BY array_position(k.conkey, attnum))
     FROM pg_attribute WHERE attrelid = k.conrelid AND attnum = ANY (k.conkey)),
    n.nspname, target.relname,
    (SELECT string_agg(attname, chr(31) ORDER BY array_position(k.confkey, attnum))
     FROM pg_attribute WHERE attrelid = k.confrelid AND attnum = ANY (k.confkey))
FROM pg_constraint AS k
JOIN pg_class AS target ON target.oid = k.confrelid
JOIN pg_namespace AS n ON n.oid = target.relnamespace
WHERE k.contype = 'f'
UNION ALL
SELECT i.indrelid, CASE WHEN i.indisprimary THEN 'p' ELSE 'u' END,
    (SELECT string_agg(attname, chr(31))
     FROM pg_attribute WHERE attrelid = i.indrelid AND attnum = ANY ((i.indkey::int2[])[0:i.indnkeyatts - 1])),
    NULL, NULL, NULL
FROM pg_index AS i
WHERE i.indisunique AND i.indpred IS NULL AND i.indexprs IS NULL
ORDER BY 1, 2, 3
