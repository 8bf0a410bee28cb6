-- A call by a built-in function's name may reach one of these.
SELECT lower(routine_name) FROM information_schema.routines WHERE routine_schema $scope AND routine_type = 'FUNCTION'
