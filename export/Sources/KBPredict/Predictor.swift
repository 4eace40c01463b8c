import Foundation

/// Everything that a suggestion bar does. A reply depends on the request and on what has been learned, and on
/// nothing else. Use it from one thread or actor.
public final class Predictor {
    public let model: PredictorModel
    let reader: FieldReader
    let mixture: Mixture
    let decoder: Decoder
    private let autocorrect: Autocorrect
    private let learner: Learner
    private let filter: CandidateFilter
    private let second: SecondLanguage?
    /// The first language's predictor teaches it, and catches up with the user file for both.
    private let isSecond: Bool
    private var latest: Place?

    /// The one in use. If Core ML fails while running and there is no other, this is nil and the trigram goes on alone.
    public var backend: Backend? { mixture.network.backend }
    public var words: UserWords { learner.words }
    var languages: [Predictor] { second.map { [self, $0.predictor] } ?? [self] }

    /// - Parameters:
    ///   - also: The model of a second language, to be typed beside the first.
    ///   - user: A file that keeps what is learned. Its folder must exist.
    ///   - block: Replaces the model's words that are not volunteered. An empty list switches blocking off.
    public convenience init(
        model: PredictorModel, also: PredictorModel? = nil, user: URL? = nil, block: [String]? = nil,
        backend: Backend = .automatic
    )
        throws
    {
        try self.init(
            model: also.map { try model.paired(with: $0) } ?? model, userPath: user?.path, block: block,
            backend: backend)
    }

    package convenience init(model: PredictorModel, userPath: String?, block: [String]?, backend: Backend) throws {
        try self.init(
            model: model, steps: workingSteps(of: model, backend: backend), userPath: userPath, block: block,
            secondSteps: model.second.first.map { try workingSteps(of: $0, backend: backend) })
    }

    init(
        model: PredictorModel, steps: [any Step], userPath: String? = nil, block: [String]? = nil,
        secondSteps: [any Step]? = nil, sharing shared: Learner? = nil
    ) throws {
        (self.model, isSecond) = (model, shared != nil)
        let learner = try shared ?? Learner(rules: model.rules, path: userPath)
        self.learner = learner
        reader = FieldReader(rules: model.rules)
        mixture = Mixture(model: model, steps: steps)
        decoder = Decoder(mixture: mixture)
        let block = block ?? Array(model.blocked) + model.second.flatMap { Array($0.blocked) }
        let others = try model.second.map {
            try Predictor(model: $0, steps: secondSteps ?? stepsWithoutWaiting(of: $0), block: block, sharing: learner)
        }
        second = others.isEmpty ? nil : SecondLanguage(others[0], beside: decoder)
        let blocked = try Blocklist(block, rules: model.rules)
        filter = CandidateFilter(mixture: mixture, learner: learner, blocked: blocked, second: others.map { $0.filter })
        autocorrect = Autocorrect(
            reviser: Reviser(space: decoder.space), filter: filter,
            speller: Speller(parts: decoder.parts, filter: filter))
        if !isSecond { refresh() }
    }

    /// Up to `count` words for the `text` before the cursor. `context` is earlier messages, oldest first.
    /// `taps` has a touch point, or nil, for each Unicode scalar of the current word. Any other number of them
    /// is ignored.
    public func suggest(_ text: String, count: Int = 3, context: [String] = [], taps: [Tap?]? = nil) -> Reply {
        let cursor = reader.cursor(text)
        guard !cursor.isPrivate else { return .empty }
        if let second { return second.suggest(with: self, text, count: count, context: context, taps: taps) }
        let typed = typedWord(cursor, context)
        return reply(cursor, typed, candidates(typed, mayCorrect: cursor.mayCorrect, slots: count, taps: taps))
    }

    func typedWord(_ cursor: Cursor, _ context: [String]) -> TypedWord {
        let place = place(cursor, context)
        let casing = Casing(
            rules: model.rules, line: place.field.line, typed: cursor.typed, apostrophe: place.field.apostrophe)
        return TypedWord(spelled: cursor.typed, folded: model.rules.fold(cursor.typed), place: place, casing: casing)
    }

    func reply(_ cursor: Cursor, _ typed: TypedWord, _ candidates: Candidates) -> Reply {
        let suggestions = candidates.ranked.map { word, probability in
            let kind: Suggestion.Kind =
                typed.folded.isEmpty
                ? .next : model.rules.continues(word, typed: typed.folded) ? .completion : .correction
            return Suggestion(
                text: autocorrect.shown(word, for: typed), kind: kind, replaces: cursor.typed, probability: probability)
        }
        guard !typed.folded.isEmpty && cursor.mayCorrect else {
            autocorrect.prepare(previous: typed.place.previous)
            return Reply(suggestions: suggestions, autocorrect: nil, word: cursor.typed)
        }
        let (correction, revision) = autocorrect.decide(typed, candidates)
        return Reply(suggestions: suggestions, autocorrect: correction, word: cursor.typed, revision: revision)
    }

    /// Small letters, likeliest first, summing to 1: for sizing keys, and for scanning keyboards.
    public func nextLetters(_ text: String, context: [String] = []) -> [LetterProbability] {
        let cursor = reader.cursor(text)
        if let second, !cursor.isPrivate { return second.nextLetters(with: self, text, context: context) }
        return nextLetters(at: cursor, context)
    }

    func nextLetters(at cursor: Cursor, _ context: [String]) -> [LetterProbability] {
        var distribution = cursor.isPrivate ? Distribution(lexicons: []) : place(cursor, context).distribution
        if !cursor.isPrivate && !cursor.typed.isEmpty { distribution = mixture.withReserve(distribution) }
        let typed = cursor.isPrivate ? String(cursor.typed.unicodeScalars.suffix(2)) : cursor.typed
        return decoder.nextLetters(distribution, typed: model.rules.fold(typed))
    }

    /// Learns from a message that the user sent. Never pass the text of a secure field.
    public func learn(_ message: String) throws {
        defer { refresh() }
        turn(to: message)
        try learner.learn(message, mayBeTypo: filter.mayBeTypo, isTypo: isTypo, isKnown: filter.isInLexicon)
    }

    /// Offers this word, and never autocorrects it.
    public func add(_ word: String) throws {
        defer { refresh() }
        turn(to: word)
        try learner.add(word)
    }

    /// The user undid the correction of this word. Its capital may have been the sentence's.
    public func undo(_ typed: String) throws {
        turn(to: typed)
        try add(learner.rules.lower(learner.rules.fold(typed)))
    }

    /// Never offers or learns this word again, until it is added.
    public func forget(_ word: String) throws {
        defer { refresh() }
        turn(to: word)
        try learner.forget(word, modelHas: filter.isInModel)
    }

    /// A lesson is split and folded by the rules of its own language.
    private func turn(to lesson: String) {
        guard let second else { return }
        learner.rules = second.weights.rules(of: String(lesson.unicodeScalars.prefix(Learner.longestMessage)))
    }

    func refresh() {
        if let second {
            second.follow(learner.memory)
            learner.rules = model.rules
        }
        mixture.personal.update(learner.memory)
        latest = nil
    }

    private func place(_ cursor: Cursor, _ context: [String]) -> Place {
        if cursor.before.isEmpty && cursor.typed.isEmpty && !isSecond && learner.catchUp() { refresh() }
        if let latest, latest.before.isSpelled(as: cursor.before), latest.context == context { return latest }
        latest = nil  // so that two distributions are never held at once
        let place = Place(
            before: cursor.before, context: context, reader: reader, decoder: decoder, memory: learner.memory)
        latest = place
        return place
    }

    func candidates(_ typed: TypedWord, mayCorrect: Bool, slots: Int, taps: [Tap?]?, elsewhere: Double = 0)
        -> Candidates
    {
        let (letters, place) = (typed.folded, typed.place)
        var query = Query(typed: letters, slots: slots) { [autocorrect, filter] word in
            // The word as typed is worth a slot only to mend its case.
            (!(word.isSpelled(as: letters) || typed.casing.allCapitals) || autocorrect.changes(word, typed))
                && filter.mayOffer(word, begun: !letters.isEmpty, after: place.field.line)
        }
        if letters.isEmpty { return decoder.complete(place.distribution, query) }
        query.isName = typed.casing.capital == .name
        let (distribution, beam) = place.search(isName: query.isName)
        guard mayCorrect else { return decoder.complete(distribution, query) }
        if letters.length == typed.spelled.length {
            query.taps = decoder.space.errors.usable(taps, for: letters.letters)
        }
        query.isProtected = autocorrect.isProtected(typed)
        query.elsewhere = elsewhere
        return decoder.decode(distribution, beam, query, tokens: place.tokens)
    }

    private func isTypo(_ word: String, isName: Bool) -> Bool {
        if second?.predictor.isTypo(word, isName: isName) == true { return true }
        let anywhere = isName ? mixture.afterCapital(mixture.anywhere()) : mixture.anywhere()
        var query = Query(typed: word, slots: 0) { [filter] in filter.mayOffer($0) }
        query.isName = isName
        return decoder.decode(anywhere, decoder.beam(anywhere, after: [], isName: isName), query, tokens: nil).doubt
            > model.tuning.typoDoubt
    }
}
