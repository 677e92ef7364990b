function mark(line, hits) {
  if (line) /[({]/.test(line) && hits.push(line);
  return size(line) / (hits.length / 2);
}
