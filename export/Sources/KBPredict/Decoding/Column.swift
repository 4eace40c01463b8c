/// The words that a hypothesis has closed, and the lexicon that its open word is in.
final class History {
    let words: [String]
    let lexicon: ScoredLexicon
    /// No key stood for the last space.
    let isGlued: Bool
    /// An elision in front of the open word.
    let head: String
    /// What the n-grams expect after these words, once it has been asked.
    var orders: [NgramModel.Order]?

    init(_ words: [String], _ lexicon: ScoredLexicon, isGlued: Bool = false, head: String = "") {
        (self.words, self.lexicon, self.isGlued, self.head) = (words, lexicon, isGlued, head)
    }

    func word(at place: Int) -> String { head.isEmpty ? lexicon.table.words[place] : head + lexicon.table.words[place] }
}

struct Hypothesis {
    /// On its final score.
    let bound: Double
    /// So far, without the open word's probability.
    let score: Double
    /// The open word's letters.
    let node: Int
    let history: History

    var isRun: Bool { !history.words.isEmpty }
}

/// One step of the beam search: the hypotheses that explain one more key. None at or below `floor` can be among
/// the best.
final class Column {
    var floor: Double
    private(set) var top = 0.0
    private let omission: ByLetter
    private let undoubled, markLeftOut, secondTypo, width: Double
    private let size: Int
    /// Best first.
    private var found: [Hypothesis] = []

    init(_ space: SearchSpace, size: Int, width: Double, floor: Double) {
        (omission, undoubled, markLeftOut) = (
            space.errors.omission, space.tuning.undoubledLetter, space.tuning.markLeftOut
        )
        (self.size, self.width, self.floor) = (size, width, floor)
        secondTypo = space.tuning.nearKey
        found.reserveCapacity(size + 1)
    }

    var best: [Hypothesis] { found.filter { $0.bound > floor } }

    func add(bound: Double, score: Double, node: Int, _ history: History) {
        if let at = found.firstIndex(where: { $0.node == node && $0.history === history }) {
            guard found[at].bound < bound else { return }
            found.remove(at: at)
        }
        let at = firstPlace(in: found.indices) { found[$0].bound >= bound }
        found.insert(Hypothesis(bound: bound, score: score, node: node, history: history), at: at)
        if bound > top { (top, floor) = (bound, max(floor, bound * width)) }
        if found.count > size { floor = max(floor, found.removeLast().bound) }
    }

    /// The key stands for the next letter, or for the one after a mark that was left out.
    func match(score: Double, node: Int, _ history: History, _ likelihood: ByLetter) {
        let lexicon = history.lexicon
        for child in lexicon.children(of: node) {
            let (peak, letter) = (Double(lexicon.nodes[child].peak), lexicon.nodes[child].letter)
            guard score * peak > floor else { return }
            let chance = likelihood[letter]
            if score * chance * peak > floor {
                add(bound: score * chance * peak, score: score * chance, node: child, history)
            }
            if chance == 0 && omission[letter] == markLeftOut {
                match(score: score * markLeftOut, node: child, history, likelihood)
            }
        }
    }

    /// A letter was left out before the key.
    func skip(_ from: Hypothesis, _ press: Press) {
        let lexicon = from.history.lexicon
        for child in lexicon.children(of: from.node) {
            let (peak, letter) = (Double(lexicon.nodes[child].peak), lexicon.nodes[child].letter)
            guard from.score * peak * undoubled > floor else { return }
            let score = from.score * (lexicon.nodes[from.node].letter == letter ? undoubled : omission[letter])
            if score * peak * (press.offset == nil ? secondTypo : 1) > floor {
                match(score: score, node: child, from.history, press.likelihood)
            } else if score * peak > floor,
                let node = lexicon.children(of: child).first(where: { lexicon.nodes[$0].letter == press.letter })
            {
                // Too near the floor for a second typo, so only the typed letter is looked up.
                let bound = score * Double(lexicon.nodes[node].peak)
                if bound > floor { add(bound: bound, score: score, node: node, from.history) }
            }
        }
    }
}
