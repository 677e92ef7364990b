/* outer /* inner */ it's still a comment ( */
SELECT (doc #> '{a,b}'), (doc #>> '{c}') AS "odd ( name"
FROM docs -- 1) newest first
WHERE span && '[1,5)'::int4range;
