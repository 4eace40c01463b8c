/// How a folded word is written at one place, before the sentence and the typed letters have their say.
struct Speller {
    private let mixture: Mixture
    private let parts: WordParts?
    private let filter: CandidateFilter
    private let cases: (table: WordTable, weights: Tensor<Int8>)?

    init(parts: WordParts?, filter: CandidateFilter) {
        (mixture, self.parts, self.filter) = (filter.mixture, parts, filter)
        cases = filter.mixture.model.cases.map { (WordTable($0.keys), $0.weights) }
    }

    func hasTwoSpellings(_ word: String) -> Bool { cases?.table.find(word) != nil }

    /// Of a word, or several with spaces between, after a folded token.
    func spelling(_ word: String, after before: String?, names: [String: String], isTypedSmall: Bool) -> String {
        let rules = mixture.model.rules
        if word.utf8.contains(.space), case let words = word.letters.chunks.map({ String(letters: $0) }),
            words.count > 1
        {
            let between = filter.isHyphenated(words[0], words[1]) ? "-" : " "
            let start = spelling(words[0], after: before, names: names, isTypedSmall: isTypedSmall)
            let rest = words.dropFirst().joined(separator: " ")
            return start + between + spelling(rest, after: words[0], names: names, isTypedSmall: true)
        }
        let usual = filter.spelling(word, names: names)
        if let cases, hasTwoSpellings(word) {
            let (context, small) = ((before ?? "") + " ", rules.lower(word))
            let weight = [word, context, context + word].compactMap(cases.table.find)
                .reduce(0) { $0 + Int(cases.weights[$1]) }
            if [word, small, rules.capitalise(small)].contains(usual) && !filter.hasOwnCapitals(word) {
                return weight > (isTypedSmall ? mixture.model.tuning.typedSmall : 0) ? rules.capitalise(small) : small
            }
        }
        guard let parts, usual == word, mixture.lexicon.find(word) == nil else { return usual }
        let (clitic, stem) = rules.splitClitic(word)
        if !clitic.isEmpty { return clitic + filter.spelling(stem, names: names) }
        guard rules.orthography.hasCapitalNouns, mixture.reservedSpelling(word) == nil, let last = parts.lastPart(word)
        else { return usual }
        return filter.spelling(last, names: [:]).startsWithCapital ? rules.capitalise(word) : usual
    }
}
