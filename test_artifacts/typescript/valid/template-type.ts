type Opened<T extends string> = `(${T}`;
type Inner<S> = S extends `${infer A}{${infer B}` ? [A, B] : never;
