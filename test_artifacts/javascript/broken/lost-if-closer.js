function total(items) {
  let sum = 0;
  for (const item of items) {
    if (item.active) {
      sum += item.price;
    seen.add(item.id);
  }
  return sum;
}

function average(items) {
  return total(items) / items.length;
}

function report(items) {
  console.log(total(items), average(items));
}
