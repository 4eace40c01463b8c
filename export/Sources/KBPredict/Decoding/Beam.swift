/// A run of words that the keys may stand for.
struct Reading {
    let words: [String]
    var score: Double

    var text: String { words.count == 1 ? words[0] : words.joined(separator: " ") }
}

/// What every search of one predictor shares.
final class SearchSpace {
    let mixture: Mixture
    let tuning: Tuning
    let errors: ErrorModel
    /// The n-grams' lexicon, scored without context, to look ahead inside a run of words.
    let afterSpace: ScoredLexicon

    init(mixture: Mixture) {
        (self.mixture, tuning, errors) = (mixture, mixture.model.tuning, ErrorModel(model: mixture.model))
        let (status, lookAhead) = (mixture.model.lexicon.status, Float(tuning.runLookAhead))
        let scores = status.indices.map {
            status[$0] >= WordStatus.seen ? Float(mixture.frequency[$0]) * lookAhead : 0
        }
        afterSpace = ScoredLexicon(mixture.lexicon, scores)
    }
}

/// The search for one word, after the tokens `before`. Columns are kept, so a key costs one step.
///
/// A search has a floor, below which it drops a hypothesis. Each floor has its own columns, so that what was asked
/// before never changes an answer.
final class Beam {
    /// Dropping a trie's nodes saves memory, but inside a word it means searching again.
    private static let (nodesBetweenWords, nodesInAWord) = (1_500, 20_000)

    let heads: Heads?
    private(set) var presses: [Press] = []
    private let space: SearchSpace
    private let before: [String]
    private let lexicons: [ScoredLexicon]
    private let afterSpace: [ScoredLexicon]
    private let smoothing: Double
    private var taps: [Tap?] = []
    private var columns: [Double: [[Hypothesis]]] = [:]
    private var generation = 0

    /// `lexicons` are scored in context. The first has the n-grams' words; a run may also go on in any of `own`.
    /// A first word gains `smoothing` times its frequency. After an elision, the search enters the stems of `heads`.
    init(
        _ space: SearchSpace, lexicons: [ScoredLexicon], before: [String], own: [ScoredLexicon] = [],
        smoothing: Double = 0, heads: Heads? = nil
    ) {
        (self.smoothing, self.heads) = (smoothing, heads)
        (self.space, self.lexicons, self.before, afterSpace) = (
            space, lexicons, before.suffix(2), [space.afterSpace] + own
        )
    }

    /// These are now the word's letters and their taps.
    func type(_ letters: Letters, taps newTaps: [Tap?]?) {
        let newTaps = newTaps ?? Array(repeating: nil, count: letters.count)
        let common = min(letters.count, presses.count)
        let shared = (0..<common).first { letters[$0] != presses[$0].letter || newTaps[$0] != taps[$0] } ?? common
        let now = (lexicons + afterSpace + (heads?.stems.lexicons.prefix(1) ?? [])).reduce(0) { sum, lexicon in
            lexicon.prepareForSearch(keepingNodes: shared == 0 ? Self.nodesBetweenWords : Self.nodesInAWord)
            return sum + lexicon.generation
        }
        if now != generation || shared == 0 { (columns, generation) = ([:], now) }
        if shared < presses.count { columns = columns.mapValues { Array($0.prefix(shared + 1)) } }
        presses[shared...] = (shared..<letters.count).map { space.errors.press(letters[$0], tap: newTaps[$0]) }[...]
        taps = newTaps
    }

    /// Those above `floor` that explain every key, best first.
    func hypotheses(above floor: Double) -> [Hypothesis] {
        var known = columns.removeValue(forKey: floor) ?? [start]
        while known.count <= presses.count { known.append(extend(known, floor: floor)) }
        columns[floor] = known
        return known[known.count - 1]
    }

    /// All that the keys may stand for if the word ends here, perhaps a letter short.
    func readings(above least: Double) -> [Reading] {
        var (found, floor): ([Reading], Double) = ([], least)
        func end(_ from: Hypothesis, at place: Int, chance: Double) {
            let total = from.score * chance * probability(of: place, from.history)
            guard total > floor else { return }
            let words = from.history.words + [from.history.word(at: place)]
            if let at = found.firstIndex(where: { $0.words == words }) {
                found[at].score = max(total, found[at].score)
            } else {
                found.append(Reading(words: words, score: total))
            }
            floor = max(floor, total * space.tuning.readingMargin)
        }
        for from in hypotheses(above: least) where from.bound > floor && from.node != ScoredLexicon.root {
            let (lexicon, entry) = (from.history.lexicon, floor)
            if let place = lexicon.word(at: from.node) { end(from, at: place, chance: 1) }
            let endings = lexicon.children(of: from.node).compactMap { child -> (place: Int, chance: Double)? in
                let letter = lexicon.nodes[child].letter
                let chance =
                    lexicon.nodes[from.node].letter == letter
                    ? space.tuning.undoubledLetter : space.errors.omission[letter]
                return from.bound * chance > entry ? lexicon.word(at: child).map { ($0, chance) } : nil
            }
            for ending in endings.sorted(by: { $0.place < $1.place }) {
                end(from, at: ending.place, chance: ending.chance)
            }
        }
        return found
    }

    private var start: [Hypothesis] {
        lexicons.map { Hypothesis(bound: $0.top, score: 1, node: ScoredLexicon.root, history: History([], $0)) }
            .sorted { $0.bound > $1.bound }
    }

    private func extend(_ columns: [[Hypothesis]], floor: Double) -> [Hypothesis] {
        let at = columns.count - 1
        let (press, previous) = (presses[at], at > 0 ? presses[at - 1] : nil)
        var (size, width) = (space.tuning.tappedBeamSize, space.tuning.tappedBeamWidth)
        if press.offset == nil {
            (size, width) = (space.tuning.beamSizes[min(at, space.tuning.beamSizes.count - 1)], space.tuning.beamWidth)
        }
        // Runs of short words fit almost any keys, so they have places of their own.
        let words = Column(space, size: size, width: width, floor: floor)
        let runs = Column(space, size: space.tuning.runBeamSize, width: space.tuning.runBeamWidth, floor: floor)
        let extra = space.errors.insertion(press.letter, beside: previous?.letter)
        for from in columns[at] {
            let column = from.isRun ? runs : words
            guard from.bound > column.floor else { continue }
            column.match(score: from.score, node: from.node, from.history, press.likelihood)
            if from.bound * extra > column.floor {
                column.add(bound: from.bound * extra, score: from.score * extra, node: from.node, from.history)
            }
            words.floor = max(words.floor, runs.top * width)
            runs.floor = max(runs.floor, words.top * space.tuning.runBeamWidth)
        }
        // The costlier steps come after the floors have risen.
        for from in columns[at] {
            let column = from.isRun ? runs : words
            if from.bound * space.tuning.undoubledLetter > column.floor { column.skip(from, press) }
        }
        applySpellingRules(words, columns)
        if let heads { enterStems(words, heads, keys: at + 1) }
        if let previous {
            explainTwoKeys(words, runs, from: columns[at - 1], previous, press)
            closeWords(runs, from: columns[at], press)
        }
        return (words.best + runs.best).sorted { $0.bound > $1.bound }
    }

    /// They were swapped, or the first was a stray touch on the way to the second.
    private func explainTwoKeys(
        _ words: Column, _ runs: Column, from sources: [Hypothesis], _ first: Press, _ second: Press
    ) {
        let (swapped, extra) = (space.tuning.swapped, space.errors.insertion(first.letter, beside: second.letter))
        for from in sources {
            let (column, lexicon) = (from.isRun ? runs : words, from.history.lexicon)
            if from.bound * extra > column.floor {
                column.match(score: from.score * extra, node: from.node, from.history, second.likelihood)
            }
            guard from.bound * swapped > column.floor else { continue }
            for child in lexicon.children(of: from.node) {
                let peak = Double(lexicon.nodes[child].peak)
                guard from.score * swapped * peak > column.floor else { break }
                let score = from.score * swapped * second.likelihood[lexicon.nodes[child].letter]
                if score * peak > column.floor {
                    column.match(score: score, node: child, from.history, first.likelihood)
                }
            }
        }
    }

    /// The key was meant for the space bar, or no key was and this one begins the next word.
    private func closeWords(_ column: Column, from sources: [Hypothesis], _ press: Press) {
        var closed: [(words: [String], byKey: Double, byNone: Double)] = []
        for from in sources {
            // Whoever has missed the space bar once is likely to miss it again.
            let (history, again) = (from.history, from.isRun ? space.tuning.spaceMissedAgain : 1)
            let hit = min(1, press.space * (history.isGlued ? 1 : again))
            let omitted = press.letter.isAlpha ? space.tuning.missedSpace * (history.isGlued ? again : 1) : 0
            guard from.bound * max(hit, omitted) * space.afterSpace.top > column.floor,
                let place = history.lexicon.word(at: from.node)
            else { continue }
            let (words, score) = (
                history.words + [history.word(at: place)], from.score * probability(of: place, history)
            )
            if let at = closed.firstIndex(where: { $0.words == words }) {
                closed[at] = (words, max(closed[at].byKey, score * hit), max(closed[at].byNone, score * omitted))
            } else {
                closed.append((words, score * hit, score * omitted))
            }
        }
        for (words, byKey, byNone) in closed {
            for lexicon in afterSpace {
                if byKey * lexicon.top > column.floor {
                    column.add(
                        bound: byKey * lexicon.top, score: byKey, node: ScoredLexicon.root, History(words, lexicon))
                }
                if byNone * lexicon.top > column.floor {
                    column.match(
                        score: byNone, node: ScoredLexicon.root, History(words, lexicon, isGlued: true),
                        press.likelihood)
                }
            }
        }
    }

    private func enterStems(_ column: Column, _ heads: Heads, keys: Int) {
        guard let (head, weight) = heads.elision(String(letters: presses[..<keys].map(\.letter))) else { return }
        for lexicon in heads.stems.lexicons where weight * lexicon.top > column.floor {
            column.add(
                bound: weight * lexicon.top, score: weight, node: ScoredLexicon.root, History([], lexicon, head: head))
        }
    }

    private func applySpellingRules(_ column: Column, _ columns: [[Hypothesis]]) {
        let letters = presses[..<columns.count].lazy.map(\.letter)
        for rule in space.errors.rulesByLastLetter[presses[columns.count - 1].letter] ?? []
        where letters.suffix(rule.typed.count).elementsEqual(rule.typed) {
            for from in columns[columns.count - rule.typed.count] {
                guard from.bound * rule.probability > column.floor else { break }
                guard !from.isRun, let node = from.history.lexicon.node(after: rule.meant, from: from.node) else {
                    continue
                }
                let score = from.score * rule.probability
                let bound = score * Double(from.history.lexicon.nodes[node].peak)
                if bound > column.floor { column.add(bound: bound, score: score, node: node, from.history) }
            }
        }
    }

    private func probability(of place: Int, _ history: History) -> Double {
        var (probability, isKnownPair) = (Double(history.lexicon.probabilities[place]), false)
        guard probability > 0 else { return 0 }
        if history.words.isEmpty {  // a mistyped word is often a surprising one
            let isMain = history.lexicon.table === space.afterSpace.table
            return probability + (isMain ? smoothing * space.mixture.frequency[place] : 0)
        }
        if history.lexicon === space.afterSpace {
            let orders = history.orders ?? space.mixture.ngrams.orders(after: before + history.words)
            history.orders = orders
            (probability, isKnownPair) = space.mixture.ngrams.lookUp(place, in: orders)
        }
        // Two words that were never seen together are more likely one new word.
        return history.isGlued && !isKnownPair ? probability * space.tuning.unseenPair : probability
    }
}
