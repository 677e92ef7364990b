struct Parser {
    let text: String

    func number() -> Int {
        guard let value = Int(text) else {
            print("bad input: \(text)")
            return 0
        return value
    }

    func isEmpty() -> Bool {
        return text.isEmpty
    }
}
