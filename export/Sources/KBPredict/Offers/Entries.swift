/// What the user added whole, such as `cup of tea` or an address, and their shortcuts.
struct Entries {
    private let filter: CandidateFilter
    private let rules: WordRules
    private var table = WordTable(sorting: [])
    private var memory: Memory { filter.learner.memory }

    init(filter: CandidateFilter) { (self.filter, rules) = (filter, filter.mixture.model.rules) }

    mutating func update() { table = WordTable(sorting: memory.whole.keys) }

    func add(to reply: inout Reply, text: String, cursor: Cursor, slots: Int) {
        if !table.words.isEmpty { complete(&reply, text: text, cursor: cursor, slots: slots) }
        guard !memory.shortcuts.isEmpty, let expansion = expansion(text: text, cursor: cursor) else { return }
        let first = Suggestion(text: expansion, kind: .correction, replaces: cursor.typed, probability: 1)
        reply.suggestions = Array(([first] + reply.suggestions.filter { $0.text != expansion }).prefix(slots))
        (reply.autocorrect, reply.revision) = (expansion, nil)
    }

    /// An entry takes the last slot while its first word is typed, and the first from its next word on.
    private func complete(_ reply: inout Reply, text: String, cursor: Cursor, slots: Int) {
        for typed in Opening.all(in: text).map(\.typed) {
            let start = rules.fold(typed)
            let keys = table.span(start).map { table.words[$0] }
            if keys.contains(where: { !$0.letters.at(start.length).isAlphanumeric }) {  // its word is no typo
                let isCase = reply.autocorrect.map(rules.fold) == rules.fold(cursor.typed)
                if !isCase || keys.contains(where: startsWithSecret) { reply.autocorrect = nil }
                reply.revision = nil
            }
            let isSure =
                reply.suggestions.isEmpty || typed.chunks.count > 1
                || (!typed.isSpelled(as: cursor.typed) && !typed.utf8.contains(.space))
            let room = slots == 0 ? 0 : isSure ? max(1, slots - 1) : (min(slots, .max - 1) + 1) / Self.slotsForEach
            var entries: [String] = []
            for key in keys where entries.count < room && (typed.length > 1 || key.length <= Self.shortEntry) {
                if let entry = memory.whole[key].flatMap({ shown($0, text: text, typed: typed) }), entry != typed {
                    entries.append(entry)
                }
            }
            if entries.isEmpty { continue }
            let others = Array(reply.suggestions.filter { !entries.contains($0.text) }.prefix(slots - entries.count))
            let chance = ((isSure ? others.first : others.last)?.probability ?? 1) / Double(entries.count)
            let found = entries.map { Suggestion(text: $0, kind: .completion, replaces: typed, probability: chance) }
            reply.suggestions = isSure ? found + others : others + found
            return
        }
    }

    private func expansion(text: String, cursor: Cursor) -> String? {
        guard let entry = memory.shortcuts[rules.fold(cursor.typed)], !cursor.isPrivate,
            cursor.before.unicodeScalars.last?.isOne(of: "#@/") != true,
            Opening.all(in: text).contains(where: { $0.typed.isSpelled(as: cursor.typed) })
        else { return nil }
        return shown(entry, text: text, typed: cursor.typed)
    }

    /// A typed capital carries over, but not to an address. Nil if the entry ends a blocked phrase.
    private func shown(_ entry: String, text: String, typed: String) -> String? {
        let before = text.unicodeScalars.reversed().dropFirst(typed.length).prefix(Self.lookBack).prefix { $0 != "\n" }
        if filter.hasBlockedPhrase(rules.split(entry), after: rules.split(String(letters: before.reversed()))) {
            return nil
        }
        let isCapitalised =
            typed.startsWithCapital && entry.chunks.first?.isAllSmall == true && !startsWithSecret(entry)
        return isCapitalised && !rules.verbatim ? rules.capitalise(entry) : entry
    }

    private func startsWithSecret(_ entry: String) -> Bool {
        Secrets.isSecret(Letters(entry.letters.prefix { $0 != " " }))
    }
}
