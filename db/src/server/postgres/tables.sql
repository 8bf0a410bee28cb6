-- A partitioned table shows once, with the sizes and changes of its partitions added up.
WITH stored AS (
    SELECT coalesce(pg_partition_root(oid), oid) AS root,
        sum(greatest(reltuples, pg_stat_get_live_tuples(oid))) AS row_estimate,
        sum(relfilenode::bigint + pg_stat_get_tuples_inserted(oid) + pg_stat_get_tuples_updated(oid)
            + pg_stat_get_tuples_deleted(oid)) AS changes
    FROM pg_class
    WHERE relkind IN ('r', 'm')
    GROUP BY 1
)
SELECT c.oid, n.nspname, c.relname, NOT pg_table_is_visible(c.oid), c.relkind, d.description,
    CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END,
    nullif(stored.row_estimate, 0), stored.changes,
    CASE
        WHEN NOT (has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT'))
            THEN 'this role may not read it'
        WHEN NOT c.relispopulated THEN 'it has never been refreshed'
    END
FROM pg_class AS c
JOIN pg_namespace AS n ON n.oid = c.relnamespace
LEFT JOIN stored ON stored.root = c.oid
LEFT JOIN pg_description AS d ON (d.objoid, d.classoid, d.objsubid) = (c.oid, 'pg_class'::regclass, 0)
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
  AND NOT c.relispartition
  AND n.nspname !~ '^(pg_|information_schema$|_timescaledb_)'
  -- An extension's views, such as pg_stat_statements, show other people's queries.
  AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
ORDER BY c.oid
