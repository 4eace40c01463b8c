/// Continuations of two words or more: the user's own sentences, and what the model is sure of.
struct Phrases {
    let filter: CandidateFilter
    let autocorrect: Autocorrect
    private var mixture: Mixture { filter.mixture }
    private var memory: Memory { filter.learner.memory }
    private var rules: WordRules { mixture.model.rules }
    private var tuning: Tuning { mixture.model.tuning }

    /// `best` is the likeliest word. The user's sentences come first.
    func after(_ text: String, typed: TypedWord, best: (word: String, probability: Double)?) -> [Phrase] {
        var found: [Phrase] = []
        for phrase in sent(text, typed)
            + [best.flatMap { predicted(typed, first: $0.word, $0.probability) }].compactMap({ $0 })
        where found.count < Self.mostPhrases
            && !found.contains(where: { rules.fold($0.text) == rules.fold(phrase.text) })
        {
            if filter.mayVolunteer(rules.split(phrase.text), after: typed.place.field.line) { found.append(phrase) }
        }
        return found
    }

    private func sent(_ text: String, _ typed: TypedWord) -> [Phrase] {
        let (line, endsInSpace) = (typed.place.field.line, text.unicodeScalars.last?.isSpace ?? true)
        var (begun, found) = (Opening.all(in: text).filter(\.startsClause).map(\.typed), [Phrase]())
        if endsInSpace && startsSentence(line, at: line.count, rules: rules) { begun.append("") }
        for start in begun {
            var done = start.chunks
            let isOpened = done.count >= Self.openingWords
            let replaces = endsInSpace ? "" : done.popLast() ?? ""
            let prefix = rules.fold((done + [replaces]).joined(separator: " "))
            let fitting = memory.sentences.entries.latestFirst { $0.begins(with: prefix) }
            let total = Double(fitting.reduce(0) { $0 + $1.value.count }) + tuning.sentencePrior
            for (key, entry) in fitting.filter({ $0.value.count > 1 }).sorted(by: { $0.value.count > $1.value.count }) {
                let probability = Double(entry.count) / total
                guard (isOpened && entry.count >= Self.habit) || probability >= tuning.leastPhrase else { break }
                let rest = (entry.spelling.isEmpty ? key : entry.spelling).chunks.dropFirst(done.count)
                if rest.count > 1 {
                    let text = typed.casing.apply(to: rest.joined(separator: " "))
                    found.append(Phrase(text: text, replaces: replaces, probability: probability))
                }
            }
        }
        return found
    }

    /// Of the likeliest word's continuations, the one that is expected to save the most keys.
    private func predicted(_ typed: TypedWord, first: String, _ probability: Double) -> Phrase? {
        guard probability >= tuning.leastPhrase, mixture.status(first) != nil, first.begins(with: typed.folded) else {
            return nil
        }
        let options = typed.place.continuations[first] ?? continuations(typed.place.field, first: first)
        typed.place.continuations[first] = options
        func gain(_ option: (words: String, probability: Double)) -> Double {
            option.probability * Double(option.words.length - first.length)
        }
        return options.filter { $0.probability * probability >= tuning.leastPhrase }.max { gain($0) < gain($1) }.map {
            Phrase(
                text: autocorrect.shown($0.words, for: typed),
                replaces: typed.spelled, probability: $0.probability * probability)
        }
    }

    /// Greedily: ever longer runs of words, each with its probability given the first.
    private func continuations(_ field: Field, first: String) -> [(words: String, probability: Double)] {
        var (words, probability, found) = ([first], 1.0, [(words: String, probability: Double)]())
        while words.count < tuning.longestPhrase {
            var longer = field
            (longer.line, longer.earlier) = (field.line + words, field.earlier + words)
            let tokens = mixture.tokens(longer)
            probability *= mixture.network.chanceOfAWord(after: tokens)
            if probability < tuning.leastPhrase { break }
            var (word, chance) = ("", 0.0)
            for lexicon in mixture.distribution(longer, tokens: tokens, memory: memory).0.lexicons {
                lexicon.descend(lexicon.probabilities.indices) { place, top in
                    if top > chance { (word, chance) = (lexicon.table.words[place], top) }
                    return false
                }
            }
            probability *= chance
            guard probability >= tuning.leastPhrase, filter.mayOffer(word, begun: false, after: longer.line) else {
                break
            }
            words.append(word)
            found.append((words.joined(separator: " "), probability))
        }
        return found
    }
}
