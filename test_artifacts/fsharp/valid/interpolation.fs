module A

let count = 2
let text = $"{{ total ({count + 1}"
// it's fine :)
let size = (text.Length)
