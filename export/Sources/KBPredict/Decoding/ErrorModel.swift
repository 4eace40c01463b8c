import Foundation

/// A table that works out a letter's entry when it is first asked for.
final class ByLetter {
    private let entry: (Letter) -> Double
    private var ascii = [Double](repeating: -1, count: 128)
    private var others: [Letter: Double] = [:]

    init(_ entry: @escaping (Letter) -> Double) { self.entry = entry }

    @inline(__always)
    subscript(letter: Letter) -> Double {
        let known = letter.isASCII ? ascii[Int(letter.value)] : others[letter] ?? -1
        return known >= 0 ? known : workOut(letter)
    }

    private func workOut(_ letter: Letter) -> Double {
        let value = entry(letter)
        if letter.isASCII { ascii[Int(letter.value)] = value } else { others[letter] = value }
        return value
    }
}

/// Likelihoods are relative to that of `letter` having been meant, and at most 1.
struct Press {
    let letter: Letter
    /// Of each letter having been meant.
    let likelihood: ByLetter
    /// Of a space having been.
    let space: Double
    /// The tap's squared distance from its key's centre, in standard deviations.
    let offset: Double?
}

/// How likely each key press is, given what was meant.
final class ErrorModel {
    private static let mostKept = 256
    private static let nothing: Letter = "\0"

    let aboveSpace: Letters
    /// The letters that have a key of their own.
    let keys: Set<Letter>
    private(set) var rulesByLastLetter: [Letter: [SpellingRule]] = [:]
    private(set) lazy var omission = ByLetter { [unowned self] in omitted($0) }
    private let tuning: Tuning
    private let rules: WordRules
    private var equivalents: Set<UInt64> = []
    private let centres: [Letter: Tap]
    private let spaceBar: (left: Double, right: Double, top: Double)?
    private var confusions: [UInt64: Double] = [:]
    private var bases: [Letter: Letters] = [:]
    private var untapped: [Letter: Press] = [:]

    init(model: PredictorModel) {
        let layout = model.layout
        let keys = zip(layout.rows, layout.indents).enumerated().flatMap { line, row in
            row.0.enumerated().map { (key: $1, centre: Tap(x: row.1 + Double($0), y: Double(line))) }
        }
        let held = layout.longPresses.flatMap { key, letters in
            keys.filter { $0.key == key }.flatMap { on in letters.map { (key: $0, centre: on.centre) } }
        }
        var centres: [Letter: Tap] = [:]
        for (key, centre) in held + keys {
            if case let letters = model.rules.fold(key).letters, letters.count == 1 { centres[letters[0]] = centre }
        }
        (tuning, rules, self.centres) = (model.tuning, model.rules, centres)
        self.keys = Set(keys.map { model.rules.fold($0.key).letters }.filter { $0.count == 1 }.joined())
        aboveSpace = model.rules.fold(layout.aboveSpace).letters.filter { centres[$0] != nil }
        let across = aboveSpace.compactMap { centres[$0]?.x }.sorted()
        spaceBar = across.first.map { ($0, across[across.count - 1], Double(layout.rows.count) - 0.5) }
        var spellingRules = tuning.spellingRules
        for (meant, typed) in rules.orthography.equivalents {
            if typed.count == 1 {
                equivalents.insert(Self.pair(meant[0], typed[0]))
            } else {
                spellingRules.append(SpellingRule(String(letters: meant), String(letters: typed), tuning.markLeftOut))
            }
        }
        for rule in spellingRules {
            if rule.meant.count <= 1 && rule.typed.count <= 1 {
                confusions[Self.pair(rule.meant.at(0), rule.typed.at(0))] = rule.probability
            } else if let last = rule.typed.last, !rule.meant.isEmpty {
                rulesByLastLetter[last, default: []].append(rule)
            }
        }
    }

    /// A finger can miss a vowel sign like any other, if it has a key.
    func isLetter(_ letter: Letter) -> Bool { letter.isAlpha || (letter.isMark && keys.contains(letter)) }

    /// Without those that are nowhere near their keys. Nil unless there is one for each letter.
    func usable(_ taps: [Tap?]?, for letters: Letters) -> [Tap?]? {
        guard let taps, taps.count == letters.count else { return nil }
        let near = zip(taps, letters).map { tap, letter -> Tap? in
            guard let tap, let key = centre(letter) else { return nil }
            return hypot(tap.x - key.x, tap.y - key.y) <= tuning.farthestTap ? tap : nil
        }
        return near.contains { $0 != nil } ? near : nil
    }

    func press(_ letter: Letter, tap: Tap?) -> Press {
        let plain = press(letter)
        guard let tap, let here = centre(letter) else {
            return plain
        }
        let (spreadX, spreadY, tails) = (tuning.tapSpreadX, tuning.tapSpreadY, tuning.tapTails)
        func distance(to key: Tap) -> Double { squared((tap.x - key.x) / spreadX) + squared((tap.y - key.y) / spreadY) }
        /// Student's t in two dimensions.
        func density(_ distance: Double) -> Double { pow(1 + distance / tails, -(tails + 2) / 2) }
        let offset = distance(to: here)
        let scale = 1 / density(offset)
        let likelihood = ByLetter { [unowned self] meant in
            guard let there = centre(meant), there != here, plain.likelihood[meant] > 0,
                !equivalents.contains(Self.pair(meant, letter))
            else {
                return plain.likelihood[meant]
            }
            return min(1, substitution(meant, typed: letter, byFinger: scale * density(distance(to: there))))
        }
        let space = spaceBar.map { bar in
            let distance = squared(max(bar.left - tap.x, tap.x - bar.right, 0)) + squared(max(bar.top - tap.y, 0))
            return min(1, tuning.spaceTap * scale * density(distance / squared(tuning.spaceSpread)))
        }
        return Press(letter: letter, likelihood: likelihood, space: space ?? 0, offset: offset)
    }

    /// That `letter` was not meant at all, next to the typed letter `beside`, if there is one.
    func insertion(_ letter: Letter, beside: Letter?) -> Double {
        guard isLetter(letter) else { return base(letter).isEmpty ? tuning.markMisplaced : 0 }
        if letter == beside { return tuning.doubledLetter }
        let near = beside.map { press(letter).likelihood[$0] / tuning.nearKey } ?? 0
        return (confusions[Self.pair(Self.nothing, letter)] ?? tuning.extraFar) + tuning.extraNear * min(1, near)
    }

    /// Whether they differ in one letter or by a swap or, if they are long, in one short stretch.
    func isOneTypo(_ typed: Letters, meant: Letters) -> Bool {
        let start = zip(typed, meant).prefix { $0 == $1 }.count
        let end = zip(typed[start...].reversed(), meant[start...].reversed()).prefix { $0 == $1 }.count
        let (one, other) = (typed[start...].dropLast(end), meant[start...].dropLast(end))
        let most = typed.count >= tuning.longWord ? tuning.longWordTypo : 1
        return max(one.count, other.count) <= most || (one.count == 2 && one.elementsEqual(other.reversed()))
    }

    /// The letter without its marks.
    func base(_ letter: Letter) -> Letters {
        if let known = bases[letter] { return known }
        if bases.count == 4 * Self.mostKept { bases = [:] }
        let base = rules.bare(String(letter)).letters
        bases[letter] = base
        return base
    }

    /// An accent or apostrophe left out is a habit, and far more common than a typo.
    private func omitted(_ meant: Letter) -> Double {
        base(meant).isEmpty ? tuning.markLeftOut : confusion(base(meant), typed: Self.nothing) ?? tuning.missedLetter
    }

    private func press(_ letter: Letter) -> Press {
        if let known = untapped[letter] { return known }
        let likelihood = ByLetter { [unowned self] meant in
            if meant == letter { return 1 }
            if equivalents.contains(Self.pair(meant, letter)) { return tuning.markLeftOut }
            guard isLetter(letter), isLetter(meant),
                !(letter.isOne(of: Self.neverConfused) && meant.isOne(of: Self.neverConfused))
            else {
                return 0
            }
            if base(meant) == base(letter) {
                return base(letter) == [letter] ? tuning.markLeftOut : tuning.markMisplaced
            }
            var near = 0.0
            if let here = centre(letter), let there = centre(meant) {
                let distance = squared(here.x - there.x) + tuning.rowDistance * squared(here.y - there.y)
                near = tuning.nearKey * exp(min(0, 1 - distance) / tuning.keySpread)
            }
            return substitution(meant, typed: letter, byFinger: near)
        }
        if untapped.count == Self.mostKept { untapped = [:] }
        let space = aboveSpace.contains(letter) ? tuning.letterForSpace : 0
        let press = Press(letter: letter, likelihood: likelihood, space: space, offset: nil)
        untapped[letter] = press
        return press
    }

    private func substitution(_ meant: Letter, typed: Letter, byFinger: Double) -> Double {
        let base = base(meant)
        let chance = byFinger + tuning.farKey + (confusion(base, typed: typed) ?? 0)
        return base.count == 1 && base[0] == meant ? chance : chance * tuning.markLeftOut
    }

    private func confusion(_ meant: Letters, typed: Letter) -> Double? {
        meant.count == 1 ? confusions[Self.pair(meant[0], typed)] : nil
    }

    /// An accented letter is on its base's key.
    private func centre(_ letter: Letter) -> Tap? {
        centres[letter] ?? (base(letter).count == 1 ? centres[base(letter)[0]] : nil)
    }

    private static func pair(_ meant: Letter, _ typed: Letter) -> UInt64 {
        UInt64(meant.value) << 32 | UInt64(typed.value)
    }
}

private func squared(_ value: Double) -> Double { value * value }
