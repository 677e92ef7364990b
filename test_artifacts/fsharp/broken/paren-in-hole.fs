module A

let text = $"total {sum (items}"
let size = text.Length
