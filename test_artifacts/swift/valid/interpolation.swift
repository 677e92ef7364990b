/* outer /* inner */ it's still ( */
let a = "[\(names.map { "(\($0)" }.joined(separator: ")"))"
let b = "\\("
let c = """
    one " and "" and {
    """
