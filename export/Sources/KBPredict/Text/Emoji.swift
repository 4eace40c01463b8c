// Emoji of several code points. They are known by blocks, which hold future emoji too, so that both runtimes
// agree whatever their versions of Unicode.

extension Array where Element == Letter {
    /// Of a keycap, a flag, or a picture with skin tones, tags or joined pictures.
    func endOfEmojiSequence(from start: Int) -> Int? {
        if let end = endOfKeycap(from: start) { return end }
        if at(start).isFlagLetter && at(start + 1).isFlagLetter { return start + 2 }
        guard at(start).isPicture else { return nil }
        var end = start + 1
        while true {
            let next = pastSelector(end)
            if at(next).isToneOrTag {
                end = next + 1
            } else if at(next) == "\u{200D}" && at(next + 1).isPicture {
                end = next + 2
            } else {
                return end > start + 1 ? next : nil
            }
        }
    }

    func endOfKeycap(from start: Int) -> Int? {
        let cap = pastSelector(start + 1)
        return at(cap) == "\u{20E3}" && at(start).isOne(of: Token.keycapBases) ? cap + 1 : nil
    }

    private func pastSelector(_ place: Int) -> Int { at(place) == "\u{FE0F}" ? place + 1 : place }
}

extension Letter {
    fileprivate var isTone: Bool { (0x1F3FB...0x1F3FF).contains(value) }
    fileprivate var isPicture: Bool { isIn(Token.pictures) }
    fileprivate var isFlagLetter: Bool { isIn(Token.flagLetters) }
    fileprivate var isToneOrTag: Bool { isIn(Token.tonesAndTags) }

    private func isIn(_ blocks: [ClosedRange<UInt32>]) -> Bool { !isASCII && blocks.contains { $0.contains(value) } }
}

extension String {
    /// Of a token. Keycaps are left out, since a row of them can spell a PIN.
    var isEmoji: Bool {
        guard let first = unicodeScalars.first else { return false }
        return first.isPicture && first.value >= 0x1F000
            || (0x2190...0xFFFF).contains(first.value) && first.properties.isEmoji
    }

    /// With the variation selectors without which some emoji, like the heart, are drawn as plain signs.
    var asPicture: String {
        let letters = letters
        return String(
            letters: letters.indices.flatMap { at -> Letters in
                let (properties, next) = (letters[at].properties, letters.at(at + 1))
                let isText = properties.isEmoji && !properties.isEmojiPresentation && next != "\u{FE0F}" && !next.isTone
                return isText ? [letters[at], "\u{FE0F}"] : [letters[at]]
            })
    }

    var withoutTone: String { String(letters: unicodeScalars.filter { !$0.isTone && $0 != "\u{FE0F}" }) }

    /// Forgetting any of these forgets the emoji.
    var emojiForms: [String] { [self, asPicture, withoutTone] }
}
