-- A call by a built-in function's name may reach one of these.
SELECT DISTINCT lower(proname)
FROM pg_proc
WHERE pronamespace <> 'pg_catalog'::regnamespace
  AND pronamespace IN (SELECT oid FROM pg_namespace WHERE nspname = ANY (current_schemas(false)))
  AND (provolatile = 'v' OR prosecdef)
