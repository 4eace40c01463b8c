// Python counts and compares code points, where a String uses graphemes and canonical equivalence.
// So whatever must agree with Python works on these.

typealias Letter = Unicode.Scalar
typealias Letters = [Letter]

extension Letter {
    var isASCIISmall: Bool { ("a"..."z").contains(self) }
    var isASCIICapital: Bool { ("A"..."Z").contains(self) }
    var isApostrophe: Bool { !isASCIISmall && isOne(of: Token.apostrophes) }
    var isJoiner: Bool { !isASCIISmall && isOne(of: Token.joiners) }
    var isCapital: Bool { isASCII ? isASCIICapital : properties.isUppercase }
    var isSmall: Bool { isASCII ? isASCIISmall : properties.isLowercase }
    var isDecimal: Bool { isASCII ? ("0"..."9").contains(self) : category == .decimalNumber }
    var isDigit: Bool { isDecimal || (!isASCII && properties.numericType == .digit) }
    var isNumeric: Bool { isASCII ? isDecimal : properties.numericType != nil }
    var isAlphanumeric: Bool { isAlpha || isNumeric }
    var isSpace: Bool { (0x1C...0x1F).contains(value) || isWhiteSpace }
    var isWhiteSpace: Bool { isASCII ? self == " " || (9...13).contains(value) : properties.isWhitespace }
    var category: Unicode.GeneralCategory { properties.generalCategory }

    var isAlpha: Bool {
        if isASCII { return isASCIISmall || isASCIICapital }
        switch category {
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter: return true
        default: return false
        }
    }

    var isMark: Bool { !isASCII && [.nonspacingMark, .spacingMark, .enclosingMark].contains(category) }

    func isOne(of letters: String) -> Bool { letters.unicodeScalars.contains(self) }
}

extension Array where Element == Letter {
    /// A null outside the array.
    func at(_ place: Int) -> Letter { indices.contains(place) ? self[place] : "\0" }

    /// Where the run from `start` ends.
    func run(from start: Int, while fits: (Letter) -> Bool) -> Int {
        var end = start
        while end < count, fits(self[end]) { end += 1 }
        return end
    }

    /// Runs of characters between spaces.
    var chunks: [ArraySlice<Letter>] { split(whereSeparator: \.isSpace) }

    /// As Python's `splitlines`.
    var lines: [Letters] {
        var (lines, start): ([Letters], Int) = ([], 0)
        while start < count {
            let end = run(from: start) { !$0.breaksLine }
            lines.append(Letters(self[start..<end]))
            start = end + (at(end) == "\r" && at(end + 1) == "\n" ? 2 : 1)
        }
        return lines
    }
}

extension Letter {
    fileprivate var breaksLine: Bool {
        switch value {
        case 10...13, 0x1C...0x1E, 0x85, 0x2028, 0x2029: true
        default: false
        }
    }
}

extension Array where Element == UInt8 {
    func followed(by letters: some Sequence<Letter>) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(count + letters.underestimatedCount + 4)
        bytes += self
        for letter in letters { UTF8.encode(letter) { bytes.append($0) } }
        return bytes
    }
}

extension Sequence where Element == UInt8 {
    var isASCII: Bool { allSatisfy { $0 < 0x80 } }
}

extension String {
    init(letters: some Sequence<Letter>) {
        self.init(decoding: [UInt8]().followed(by: letters), as: UTF8.self)
    }

    init?(validUTF8 bytes: some Collection<UInt8>) {
        self.init(decoding: bytes, as: UTF8.self)
        guard utf8.elementsEqual(bytes) else { return nil }
    }

    var letters: Letters { Array(unicodeScalars) }
    var length: Int { unicodeScalars.count }
    var startsWithCapital: Bool { unicodeScalars.first?.isCapital ?? false }
    var isAllCapitals: Bool { hasOnlyCase(\.isCapital, not: \.isSmall) }
    var isAllSmall: Bool { hasOnlyCase(\.isSmall, not: \.isCapital) }
    var withoutPossessive: String { finishes(with: Token.possessive) ? dropping(last: Token.possessive.length) : self }

    func isOneLetter(of letters: String) -> Bool { length == 1 && unicodeScalars.allSatisfy { $0.isOne(of: letters) } }
    func begins(with start: String) -> Bool { utf8.starts(with: start.utf8) }
    func finishes(with end: String) -> Bool { utf8.reversed().starts(with: end.utf8.reversed()) }
    func isSpelled(as other: String) -> Bool { utf8.elementsEqual(other.utf8) }
    func isBefore(_ other: String) -> Bool { utf8.lexicographicallyPrecedes(other.utf8) }
    func dropping(last count: Int) -> String { String(unicodeScalars.dropLast(count)) }

    func replacing(letter old: Letter, with new: Letter) -> String {
        unicodeScalars.contains(old) ? String(letters: unicodeScalars.map { $0 == old ? new : $0 }) : self
    }

    private func hasOnlyCase(_ wanted: (Letter) -> Bool, not other: (Letter) -> Bool) -> Bool {
        unicodeScalars.contains(where: wanted)
            && !unicodeScalars.contains { other($0) || (!$0.isASCII && $0.category == .titlecaseLetter) }
    }
}
