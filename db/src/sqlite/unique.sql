SELECT min(part.name)
FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS part
WHERE list."unique" AND NOT list.partial AND list.origin <> 'pk'
GROUP BY list.name
HAVING count(*) = 1
