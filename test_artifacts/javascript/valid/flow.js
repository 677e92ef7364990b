// @flow
type Mapper = <T>(value: T) => T;
type Api = { get: <+T: { id: string }>(id: T) => void, <K, V>(key: K): V };
const first = <T: Object>(items: Array<T>): ?T => items[0];
const wrap = <T>(value: T): T => value;
function* walk<T>(nodes: $ReadOnlyArray<Node<*>>): {| +done: boolean |} {}
const view = <svg:rect width="1" />;
