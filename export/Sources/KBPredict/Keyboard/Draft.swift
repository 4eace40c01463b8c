import Foundation

/// The keyboard's own record of a field: the text before the cursor, and which of it the user typed.
///
/// A keyboard never sees Send being pressed, only that the field has changed. So sentences wait here until
/// the field is emptied or left, and any that are deleted before then are never learned.
struct Draft {
    private static let longest = 4_000  // bytes
    private static let mostTaps = 200

    /// The proxy's context may be shorter.
    private(set) var before: String
    /// The end of `before` that came from this keyboard's keys.
    private(set) var typed = ""
    /// A touch point, or nil, for each code point at the end of `before` that autocorrect may change: those that
    /// keys have made since the last pick, paste or move of the cursor.
    var taps: [Tap?] = [] { didSet { taps.removeFirst(max(0, taps.count - Self.mostTaps)) } }
    /// Finished sentences that the cursor has since left.
    private var waiting: [String] = []

    init(before: String = "") { self.before = before }

    /// One touch cannot place the several letters of one key.
    mutating func type(_ text: String, at tap: Tap? = nil) {
        before += text
        typed += text
        taps += text.length == 1 ? [tap] : text.unknownTaps
    }

    /// Whether only this keyboard's own text was deleted.
    mutating func delete(letters count: Int) -> Bool {
        let wasOwn = count <= typed.length
        (before, typed) = (before.dropping(last: count), typed.dropping(last: count))
        taps = taps.dropLast(count)
        return wasOwn
    }

    func taps(of word: String) -> [Tap?] { (word.unknownTaps + taps).suffix(word.length) }

    /// Whether `context` is what is known, with more before it. A paste would leave the start as it was.
    mutating func widen(to context: String) -> Bool {
        guard context.finishes(with: before), !context.begins(with: before) else { return false }
        before = context
        return true
    }

    /// After a paste, a cut or a move of the cursor.
    mutating func restart(before: String) {
        waiting += finishedSentences(lastIsWhole: false)
        (self.before, typed, taps) = (before, "", [])
    }

    mutating func dropWaiting(where isGone: (String) -> Bool) { waiting.removeAll(where: isGone) }

    /// The last one is whole without its full stop if the message was sent with it at the end.
    func sentencesToLearn(lastIsWhole: Bool) -> [String] { waiting + finishedSentences(lastIsWhole: lastIsWhole) }

    /// In a long text the oldest sentences cannot wait, since the record is bounded.
    mutating func overflow() -> [String] {
        guard before.utf8.count > 2 * Self.longest else { return [] }
        var old: [String] = []
        if typed.utf8.count > Self.longest {
            let parts = typed.sentences
            let half = max(1, parts.count / 2)
            old = finishedSentences(lastIsWhole: false, among: parts.prefix(half))
            typed = parts.dropFirst(half).joined()
        }
        before = String(before.unicodeScalars.suffix(max(Self.longest / 4, typed.length + 50)))
        return old
    }

    /// Where typing began inside a sentence, the rest of that one is no sentence of the user's.
    private func finishedSentences(lastIsWhole: Bool, among parts: ArraySlice<String>? = nil) -> [String] {
        let foreign = before.dropping(last: typed.length)
        let isWhole = foreign.letters.allSatisfy(\.isSpace) || (foreign.sentences.last ?? "").isFinishedSentence
        return (parts ?? typed.sentences[...]).dropFirst(isWhole ? 0 : 1)
            .filter { lastIsWhole || $0.isFinishedSentence }
            .map(\.singleSpaced)
            .filter { !$0.isEmpty }
    }
}

extension String {
    var unknownTaps: [Tap?] { Array(repeating: nil, count: length) }
    var singleSpaced: String { String(letters: letters.chunks.joined(separator: [" "])) }

    /// Whether a word typed next would get a sentence's capital.
    func startsNewSentence(by rules: WordRules) -> Bool {
        unicodeScalars.allSatisfy(\.isSpace) || (unicodeScalars.last?.isSpace == true && isFinishedSentence(by: rules))
    }

    private static let anyLanguage = WordRules(language: nil, verbatim: false)

    /// Whether its last sentence has ended.
    var isFinishedSentence: Bool { isFinishedSentence(by: Self.anyLanguage) }

    private func isFinishedSentence(by rules: WordRules) -> Bool {
        let end = Letters(unicodeScalars.suffix(80))
        if end.reversed().prefix(while: \.isSpace).contains("\n") { return true }
        let tokens = rules.split(String(letters: end))
        return tokens.contains(where: rules.endsSentence) && startsSentence(tokens, at: tokens.count, rules: rules)
    }

    /// Each with the spaces after it, so that they join to the whole.
    fileprivate var sentences: [String] {
        var (found, current, afterSpace): ([String], String, Bool) = ([], "", false)
        for letter in unicodeScalars {
            if afterSpace && !letter.isSpace && current.isFinishedSentence {
                found.append(current)
                current = ""
            }
            current.unicodeScalars.append(letter)
            afterSpace = letter.isSpace
        }
        return found + [current]
    }
}
