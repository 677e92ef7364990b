{#- the model's note (
-#}
select * from {{ ref('orders') }}
