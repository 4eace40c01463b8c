/// The second language's predictor, which works for the first one's. Only the first is taught, and this one
/// reads the same memory.
struct SecondLanguage {
    let predictor: Predictor
    let weights: LanguageWeights

    init(_ predictor: Predictor, beside first: Decoder) {
        self.predictor = predictor
        weights = LanguageWeights(Language(decoder: first), Language(decoder: predictor.decoder))
    }

    func suggest(with first: Predictor, _ text: String, count: Int, context: [String], taps: [Tap?]?) -> Reply {
        let both = [first, predictor]
        let cursors = both.map { $0.reader.cursor(text) }
        guard !cursors.contains(where: \.isPrivate) else { return .empty }
        let words = zip(both, cursors).map { $0.typedWord($1, context) }
        return weights.mixedReply(words, slots: count) { number, elsewhere in
            let (each, cursor, typed) = (both[number], cursors[number], words[number])
            let found = each.candidates(
                typed, mayCorrect: cursor.mayCorrect, slots: count, taps: taps, elsewhere: elsewhere)
            return (found, each.reply(cursor, typed, found))
        }
    }

    func nextLetters(with first: Predictor, _ text: String, context: [String]) -> [LetterProbability] {
        let both = [first, predictor]
        let cursors = both.map { $0.reader.cursor(text) }
        let words = zip(both, cursors).map { $0.typedWord($1, context) }
        return weights.mixedLetters(words) { both[$0].nextLetters(at: cursors[$0], context) }
    }

    /// For the word at the end of the text.
    func isLikelier(than first: Predictor, _ text: String, context: [String]) -> Bool {
        weights.contenders([first, predictor].map { $0.typedWord($0.reader.cursor(text), context) })[0].number == 1
    }

    /// Takes in what the memory has learned, and leaves its list of changes for the first.
    func follow(_ memory: Memory) {
        memory.keepingChanges(predictor.refresh)
        weights.update(recent: memory.recent)
    }
}
