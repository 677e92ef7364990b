const mask = (1 << bits) >>> 0;
const inside = low < value && value <high;
const made = create<<T>(x: T) => T>(identity);
