/// What the keyboard offers at the cursor: the predictor's reply, joined with the system's lexicon.
struct Offer {
    private static let slotCount = 3

    private(set) var slots: [Suggestion] = []
    private(set) var correction: PendingCorrection?
    /// The current word, if the predictor takes it for a typo.
    private(set) var doubtedWord: String?
    /// The texts that come from the system's lexicon.
    private(set) var supplied: [String] = []

    init() {}

    /// Only the last `correctable` code points of `before` may be corrected.
    init(_ reply: Reply, before: String, correctable: Int, supplement: SupplementaryLexicon, predictor: Predictor) {
        let word = reply.word
        func isKnown(_ word: String) -> Bool {
            predictor.languages.contains { $0.mixture.status(word) == WordStatus.trusted }
        }

        // A contact's name is no typo.
        func keepsNames(_ correction: PendingCorrection) -> Bool {
            let rules = predictor.model.rules
            let kept = rules.split(correction.text).map(rules.fold)
            return rules.split(correction.replaces).map(rules.fold).allSatisfy {
                kept.contains($0) || isKnown($0) || !supplement.isName($0)
            }
        }

        let predicted = reply.corrections.filter(keepsNames)
        let replacement = supplement.correction(before: before, word: word, isKnown: isKnown)
        correction = ([replacement].compactMap { $0 } + predicted).first { $0.replaces.length <= correctable }
        if let replacement { supplied.append(replacement.text) }
        doubtedWord = correction?.source != .supplement && reply.autocorrect != nil ? word : nil

        slots = reply.suggestions
        let meansAName =
            word.startsWithCapital && !before.dropping(last: word.length).startsNewSentence(by: predictor.model.rules)
        if let correction, !slots.contains(where: { $0.text == correction.text }) {
            slots = [correction.suggestion] + slots.prefix(Self.slotCount - 1)
        }
        if let name = supplement.completion(of: word, meansAName: meansAName, isKnown: isKnown),
            !slots.contains(where: { $0.text == name.text })
        {
            if slots.count == Self.slotCount, let last = slots.lastIndex(where: { $0.text != correction?.text }) {
                slots.remove(at: last)
            }
            slots.append(name)
            supplied.append(name.text)
        }
    }
}
