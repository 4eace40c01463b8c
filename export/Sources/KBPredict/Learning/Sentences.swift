/// The sentences of a sent message, as they are kept to be offered again.
enum Sentences {
    private static let anyLanguage = WordRules(language: nil, verbatim: false)

    /// Each one folded, from its first word to its last; and as it was written, with its closing marks.
    static func of(_ message: [Occurrence]) -> [(key: String, text: String)] {
        let starts = message.indices.dropFirst().filter {
            message[$0 - 1].token == Token.endOfMessage || (message[$0].token.isWord && message[$0].startsSentence)
        }
        return zip([0] + starts, starts + [message.count]).compactMap { start, end in
            let sentence = beforeSecret(message[start..<end])
            let words = sentence.indices.filter { sentence[$0].token.isWord }
            guard words.count >= fewestWords, let first = words.first, let last = words.last else { return nil }
            let marks = sentence[(last + 1)...].prefix { anyLanguage.endsSentence($0.token) }.count
            let text = joined(sentence[first...last + marks]) { $0.spelling.isEmpty ? $0.token : $0.spelling }
            return text.length <= longestSentence ? (joined(sentence[first...last]) { $0.token }, text) : nil
        }
    }

    private static func joined(_ occurrences: ArraySlice<Occurrence>, _ text: (Occurrence) -> String) -> String {
        occurrences.reduce("") { $0 + ($1.isAttached || $0.isEmpty ? "" : " ") + text($1) }
    }

    /// Up to the space before it, so that 7:30 does not become 7.
    private static func beforeSecret(_ sentence: ArraySlice<Occurrence>) -> ArraySlice<Occurrence> {
        guard var end = sentence.firstIndex(where: { $0.token == Token.withheld }) else { return sentence }
        while end > sentence.startIndex && sentence[end].isAttached { end -= 1 }
        return sentence[..<end]
    }
}
