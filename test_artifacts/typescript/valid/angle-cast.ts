const size = <number>config["size"];
const first = <T>(items: T[]): T => items[0];
const table: Map<string, Array<Set<number>>> = new Map();
