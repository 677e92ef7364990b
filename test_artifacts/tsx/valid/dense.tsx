type Pick = <T>(items: T[]) => T;
interface Store { <T>(key: string): T; find?<T>(key: string): T; make: new <T>(value: T) => T }
const keep = <const T,>(value: T) => value;
const half = size! / 2, ratio = total()! / parts[0]! / 3;
const nested: Array<<T>(value: T) => T> = [];
export const view = <Route extends="base" element={<B>(one) or two</B>} />;
const tight = <T extends{ a: 1 }>(value: T) => (value as Box<T> / (2));
