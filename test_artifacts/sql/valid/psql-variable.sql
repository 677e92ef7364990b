\set call 'coalesce(null, '
SELECT :call 1);
