CREATE FUNCTION total() RETURNS int AS $$
  SELECT coalesce(sum(amount), 0 FROM orders;
$$ LANGUAGE sql;
