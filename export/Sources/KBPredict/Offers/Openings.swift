/// A place in the text before the cursor where a stored text may have been begun.
struct Opening {
    /// An end of the text, exactly as it stands there.
    let typed: String
    /// No word stands directly before it.
    let startsClause: Bool

    /// From after each space of the line, and from past any quote or bracket. The longest comes first.
    static func all(in text: String) -> [Opening] {
        let tail = text.unicodeScalars.reversed().prefix(Sentences.longestSentence + 1)
        let line = Letters(tail.prefix { !$0.isOne(of: FieldReader.lineBreaks) }.reversed())
        var (found, isOpen, startsClause): ([Opening], Bool, Bool) = ([], line.count <= Sentences.longestSentence, true)
        for (at, letter) in line.enumerated() {
            if letter.isSpace {
                isOpen = true
                continue
            }
            if isOpen { found.append(Opening(typed: String(letters: line[at...]), startsClause: startsClause)) }
            isOpen = isOpen && !letter.isAlphanumeric
            startsClause = letter.isOne(of: ".!?,;:…") || (startsClause && !letter.isAlphanumeric)
        }
        return found
    }
}

extension String {
    /// Runs of characters between spaces.
    var chunks: [String] { letters.chunks.map { String(letters: $0) } }
}
