/// Splits a sent message into tokens, with a placeholder for each that must not be stored. It is stricter than
/// training: a word is offered after one message, and a short number may be a PIN.
struct SecretFilter {
    var rules: WordRules
    /// A password may come as a message of its own.
    private var passwords = PasswordWatch()

    init(rules: WordRules) { self.rules = rules }

    /// Each spelled token, and whether it is attached to the one before.
    mutating func message(_ message: String) -> [(token: String, isAttached: Bool)] {
        var tokens: [(token: String, isAttached: Bool)] = []
        for line in message.letters.lines {
            tokens.append((Token.endOfMessage, false))
            for chunk in passwords.withhold(chunks(line)) {
                for (at, token) in split(chunk).enumerated() { tokens.append((token, at > 0)) }
            }
        }
        return Array(tokens.dropFirst())
    }

    /// Of a text that is no message.
    func tokens(_ text: String) -> [String] { chunks(text.letters).flatMap(split) }

    func isNeverLearned(_ text: String) -> Bool { tokens(text).contains(Token.withheld) }

    private func chunks(_ line: Letters) -> [Letters] { Secrets.withholdingLongNumbers(line).chunks.map(Letters.init) }

    private func split(_ chunk: Letters) -> [String] {
        (Secrets.couldBePassword(chunk) ? [Token.withheld] : rules.split(String(letters: chunk))).map { token in
            let isNumber = token.letters.filter(\.isNumeric).count > min(1, token.length - 1)
            let isKept = token.length <= Token.longestWord && (!isNumber || Secrets.isSmallQuantity(chunk))
            return isKept ? token : Token.withheld
        }
    }
}
