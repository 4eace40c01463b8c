/// Folded words in code point order. Each has its emoji, best first, with spaces between.
struct EmojiTable: Sendable {
    let words: Strings
    let emoji: SparseStrings

    init(_ file: Container) throws {
        words = try file.sortedWords("emoji.words")
        emoji = try SparseStrings(lines: file.tensor("emoji.emoji", "uint8"))
        try require(emoji.count == words.count)
    }
}

/// Emoji for the word being typed or just finished: the user's own habits, and then the model's table.
struct EmojiOffers {
    private typealias Habit = (emoji: String, count: Int)

    let filter: CandidateFilter
    private var model: PredictorModel { filter.mixture.model }
    private var memory: Memory { filter.learner.memory }

    /// `best` is the likeliest word. Between sentences, the user's favourites are added.
    func after(_ typed: TypedWord, best: (word: String, probability: Double)?) -> [String] {
        let line = typed.place.field.line
        var (words, before, found) = ([String](), line, [String]())
        if !typed.folded.isEmpty {
            words = [typed.folded]
            if let best, best.probability >= model.tuning.sureOfEmojiWord { words.append(best.word) }
        } else if let at = lastWord(line) {
            (words, before) = ([model.rules.fold(line[at])], Array(line[..<at]))
        }
        for word in words where found.isEmpty && filter.mayOffer(word, begun: false, after: before) { found = of(word) }
        if typed.folded.isEmpty && startsSentence(line, at: line.count, rules: model.rules) { found += favourites }
        var offered: [String] = []
        for emoji in found where !memory.hasForgotten(emoji) {
            if !offered.contains(emoji.asPicture) { offered.append(emoji.asPicture) }
        }
        return Array(offered.prefix(Self.mostEmoji))
    }

    private var favourites: [String] {
        var (order, uses) = ([String](), [String: Int]())
        for habit in habits(startingWith: "") {
            if uses[habit.emoji] == nil { order.append(habit.emoji) }
            uses[habit.emoji, default: 0] += habit.count
        }
        return order.filter { uses[$0, default: 0] >= Self.favourite }.sorted {
            uses[$0, default: 0] > uses[$1, default: 0]
        }
    }

    /// The table's emoji take the skin tone that the user last gave them.
    private func of(_ word: String) -> [String] {
        let least = model.tuning.emojiHabit * Double(memory.weight(word))
        let own = habits(startingWith: word + " ").filter { Double($0.count) >= least }.sorted { $0.count > $1.count }
        guard let table = model.emoji, let place = WordTable(table.words).find(word) else { return own.map(\.emoji) }
        let all = habits(startingWith: "")
        let toned = table.emoji[place].chunks.map { listed in
            all.first { $0.emoji.withoutTone == listed }?.emoji ?? listed
        }
        return own.map(\.emoji) + toned
    }

    /// Latest first.
    private func habits(startingWith start: String) -> [Habit] {
        memory.emoji.entries.latestFirst { $0.begins(with: start) }.map { key, entry in
            (key.chunks.last ?? "", entry.count)
        }
    }

    /// Unless an emoji has followed it already.
    private func lastWord(_ line: [String]) -> Int? {
        let at = line.indices.suffix(Self.marksLookedPast + 1).last {
            line[$0].isWord || line[$0].isEmoji || line[$0] == Token.withheld
        }
        return at.flatMap { line[$0].isWord ? $0 : nil }
    }
}
