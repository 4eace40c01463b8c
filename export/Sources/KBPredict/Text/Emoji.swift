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
    fileprivate var isPicture: Bool { isIn(Token.pictures) }
    fileprivate var isFlagLetter: Bool { isIn(Token.flagLetters) }
    fileprivate var isToneOrTag: Bool { isIn(Token.tonesAndTags) }

    private func isIn(_ blocks: [ClosedRange<UInt32>]) -> Bool { !isASCII && blocks.contains { $0.contains(value) } }
}
