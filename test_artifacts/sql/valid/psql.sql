\echo it's loading (
COPY notes (id, body) FROM stdin;
1	it's a row :)
\.
CREATE FUNCTION f() RETURNS text AS $body$ SELECT $$it's ($$ $body$ LANGUAGE sql;
CREATE FUNCTION g() RETURNS int AS $$ return 1  # it's Python $$ LANGUAGE plpython3u;
