/// What of a message is learned, and keeping it in the user file.
final class Learner {
    /// Those of the next lesson's language.
    var rules: WordRules
    private let file: UserFile?
    private let unsaved = Memory()
    /// A password may come as a message of its own.
    private var passwords = PasswordWatch()

    var memory: Memory { file?.memory ?? unsaved }

    var words: UserWords {
        let learned = memory.words.stalestFirst.filter { !$0.value.onProbation && memory.added[$0.key] == nil }
        return UserWords(
            added: memory.added.values.sorted { $0.isBefore($1) },
            learned: learned.sorted { $0.value.count > $1.value.count }.map(\.value.spelling),
            forgotten: memory.forgotten.sorted { $0.isBefore($1) })
    }

    init(rules: WordRules, path: String?) throws {
        (self.rules, file) = (rules, try path.map(UserFile.init))
    }

    /// Whether another process had changed the user file. If it cannot be read, the next write says so.
    func catchUp() -> Bool {
        guard let file, !file.isCurrent else { return false }
        return (try? file.locked {}) != nil
    }

    /// `isTypo`, which is slow, is asked of each new folded word, and whether it is written as a name.
    /// A word with a clitic is learned without it, unless it `isKnown` whole.
    func learn(
        _ message: String, mayBeTypo: (String) -> Bool, isTypo: (String, Bool) -> Bool, isKnown: (String) -> Bool
    ) throws {
        guard message.length <= Self.longestMessage else {
            throw KBPredictError.badInput(
                reason: "a message to learn may have \(Self.longestMessage) characters at most")
        }
        let lines = message.letters.lines.map { passwords.withhold(chunks($0)) }
        let tokens = Array(lines.map(split).joined(separator: [Token.endOfMessage]))
        try changing {
            var doubts: [String: Bool] = [:]
            let sightings = tokens.enumerated().flatMap { at, token -> [Sighting] in
                var (word, spelling, before): (String, String, [Sighting]) = (rules.fold(token), token, [])
                let (clitic, stem) = rules.splitClitic(word)
                if !clitic.isEmpty && stem.length >= Token.shortestPart && !isKnown(word) {
                    before = [Sighting(token: clitic)]
                    (word, spelling) = (stem, String(token.unicodeScalars.dropFirst(clitic.length)))
                }
                if !spelling.isWord || memory.hasForgotten(word) {
                    let isMark = !word.unicodeScalars.contains(where: \.isAlphanumeric)
                    return before + [Sighting(token: isMark ? word : Token.withheld)]
                }
                let shouted = at > 0 && spelling.length > 1 && spelling.isAllCapitals && tokens[at - 1].isAllCapitals
                let telling = !shouted && (!before.isEmpty || !startsSentence(tokens, at: at, rules: rules))
                if doubts[word] == nil && memory.words[word] == nil && mayBeTypo(word) {
                    doubts[word] =
                        doubts.count >= Self.mostSearches || isTypo(word, telling && spelling.startsWithCapital)
                }
                let isDoubted = doubts[word] ?? false
                return before + [
                    Sighting(token: word, spelling: spelling, caseIsTelling: telling, looksLikeTypo: isDoubted)
                ]
            }
            guard sightings.contains(where: { !$0.spelling.isEmpty }) else { return }
            memory.learn(sightings)
            try file?.append(sightings)
        }
    }

    func add(_ text: String) throws {
        let spellings = try parts(text)
        guard !isNeverStored(text) else {
            throw KBPredictError.badInput(reason: "that looks like a password or a number, and those are never stored")
        }
        try choosing(\.added.count, "added") {
            for spelling in spellings { memory.add(rules.fold(spelling), spelling: spelling) }
        }
    }

    /// What could be a password is not even kept as forgotten, unless the model could offer it.
    func forget(_ text: String, modelHas: (String) -> Bool) throws {
        let spellings = try parts(text)
        try choosing(\.forgotten.count, "forgotten") {
            for spelling in spellings {
                let word = rules.fold(spelling)
                memory.forget(word, keepingRecord: !isNeverStored(spelling) || modelHas(word))
            }
        }
    }

    private func changing(_ work: () throws -> Void) throws {
        if let file { try file.locked(work) } else { try work() }
    }

    private func choosing(_ chosen: (Memory) -> Int, _ how: String, _ work: () -> Void) throws {
        try changing {
            guard chosen(memory) < Memory.mostChosen else {
                throw KBPredictError.badInput(reason: "\(Memory.mostChosen) words have been \(how), which is the limit")
            }
            work()
            try file?.rewrite()
        }
    }

    private func isNeverStored(_ text: String) -> Bool { split(chunks(text.letters)).contains(Token.withheld) }

    private func chunks(_ line: Letters) -> [Letters] { Secrets.withholdingLongNumbers(line).chunks.map(Letters.init) }

    /// Stricter than training: one sighting is enough to be offered, and a short number may be a PIN.
    private func split(_ chunks: [Letters]) -> [String] {
        chunks.flatMap { chunk in
            (Secrets.couldBePassword(chunk) ? [Token.withheld] : rules.split(String(letters: chunk))).map { token in
                let isNumber = token.letters.filter(\.isNumeric).count > min(1, token.length - 1)
                let isKept = token.length <= Token.longestWord && (!isNumber || Secrets.isSmallQuantity(chunk))
                return isKept ? token : Token.withheld
            }
        }
    }

    /// A hyphenated word is typed part by part, and offered whole too.
    private func parts(_ text: String) throws -> [String] {
        let parts = text.unicodeScalars.prefix(4 * Token.longestWord).split(omittingEmptySubsequences: false) {
            $0 == "-" && !rules.joins($0)
        }
        let words: [String] = try parts.map { part in
            let tokens = rules.split(String(part))
            guard tokens.count == 1, tokens[0].isWord, tokens[0].length <= Token.longestWord else {
                let start = String(text.unicodeScalars.prefix(60))
                throw KBPredictError.badInput(
                    reason: "'\(start)' is not one word of at most \(Token.longestWord) letters")
            }
            return tokens[0]
        }
        let whole = words.joined(separator: "-")
        return words.count > 1 && whole.length <= Token.longestWord ? words + [whole] : words
    }
}
