let n = 4;
const a = n++ / (2 / n);
const b = sizes[0] / (sizes[1] / 3);
const c = stats.return / (stats.in / 2);
