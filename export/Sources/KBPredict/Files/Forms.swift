/// Every form of a dictionary as a Bloom filter, which says that a word is right without listing it.
struct Forms: Sendable {
    private let bits: Tensor<UInt8>

    init(_ file: Container) throws {
        bits = try file.tensor("forms.bits", "uint8")
        try require(!bits.isEmpty)
    }

    /// Of a folded word. The bits are fetched, as lookups would soon touch every page.
    func contains(_ word: String) -> Bool {
        let first = Int(CRC32().adding(Array(word.utf8)).value)
        let step = Int(CRC32().adding(Array(word.utf8.reversed()) + [.space]).value)
        return (0..<Self.hashes).allSatisfy { number in
            let place = (first + number * step) % (8 * bits.count)
            return (bits.fetch(place / 8..<place / 8 + 1)[0] >> UInt8(place % 8)) & 1 == 1
        }
    }
}
