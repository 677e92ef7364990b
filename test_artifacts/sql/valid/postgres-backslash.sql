SELECT replace(path, '\', '/') FROM files;
SELECT (E'it\'s (') AS note, 'o''clock )' AS other;
