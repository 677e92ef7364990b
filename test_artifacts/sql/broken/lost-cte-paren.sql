-- Each customer's latest order
WITH recent AS (
    SELECT customer_id, max(placed_at) AS placed_at
    FROM orders
    GROUP BY customer_id
,
named AS (
    SELECT id, coalesce(name, '(none)') AS name
    FROM customers
)
SELECT named.name, recent.placed_at
FROM recent
JOIN named ON named.id = recent.customer_id;
