/// All that is known of what stands `before` a word. It lasts while the word is typed.
final class Place {
    let before: String
    let context: [String]
    let field: Field
    let previous: String
    let tokens: [String]
    let distribution: Distribution
    let names: [String: String]
    /// Of each first word, for phrases.
    var continuations: [String: [(words: String, probability: Double)]] = [:]
    private let decoder: Decoder
    private var searches: [Bool: (Distribution, Beam)] = [:]

    init(before: String, context: [String], reader: FieldReader, decoder: Decoder, memory: Memory) {
        (self.before, self.context, self.decoder) = (before, context, decoder)
        (field, previous) = (reader.read(before: before, context: context), reader.word(before: before))
        tokens = decoder.mixture.tokens(field)
        (distribution, names) = decoder.mixture.distribution(field, tokens: tokens, memory: memory)
    }

    /// For a word that is begun.
    func search(isName: Bool) -> (Distribution, Beam) {
        if let known = searches[isName] { return known }
        let begun = decoder.mixture.withReserve(isName ? decoder.mixture.afterCapital(distribution) : distribution)
        let search = (begun, decoder.beam(begun, after: tokens, isName: isName))
        searches[isName] = search
        return search
    }
}

struct TypedWord {
    /// Exactly as it stands in the text.
    let spelled: String
    let folded: String
    let place: Place
    let casing: Casing
}
