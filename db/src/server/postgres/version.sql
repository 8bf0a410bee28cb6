-- Any change to a catalogue row gives it a new xmin. Other sessions' temporary tables are none of our business.
WITH lasting AS (SELECT oid, xmin FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND relpersistence <> 't')
SELECT (SELECT sum(hashint8(xmin::text::bigint)) FROM lasting),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_attribute
     WHERE attnum > 0 AND attrelid IN (SELECT oid FROM lasting)),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_constraint WHERE conrelid IN (SELECT oid FROM lasting)),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_namespace WHERE nspname !~ '^pg_'),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_rewrite),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_description WHERE classoid = 'pg_class'::regclass),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_enum),
    (SELECT sum(hashint8(xmin::text::bigint)) FROM pg_proc WHERE pronamespace <> 'pg_catalog'::regnamespace),
    current_schemas(false)::text
