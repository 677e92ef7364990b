const one = <T,>(x: T) => [x];
const two = <T extends { id: string }>(x: T) => <b>{x.id}'s</b>;
const three = <T = string,>(x: T) => x;
