#if DEBUG
let names = users.map(\.name) // it's a key path (
#endif
let action = #selector(tap(_:))
