/// Finds forgotten phrases among the tokens of a text.
struct PhraseMatcher {
    private let phrases: [[String]]

    /// Of the folded `texts`, it looks only for those with several tokens.
    init(_ texts: some Sequence<String>, rules: WordRules) {
        phrases = texts.map(rules.split).filter { $0.count > 1 }.map(Self.trimmed)
    }

    /// A phrase counts only if it ends after the first `earlier` tokens.
    func matches(_ tokens: [String], after earlier: Int = 0) -> Bool {
        phrases.contains { phrase in
            (earlier..<tokens.count).contains { tokens[...$0].suffix(phrase.count).elementsEqual(phrase) }
        }
    }

    /// A phrase is the same whatever marks stand around it. A single word keeps them, as in C++.
    private static func trimmed(_ tokens: [String]) -> [String] {
        let words = tokens.indices.filter { tokens[$0].isWord }
        return words.count > 1 ? Array(tokens[words[0]...words[words.count - 1]]) : tokens
    }
}
