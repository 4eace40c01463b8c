// The lines of a user file, as docs/formats.md gives them.

/// Far above any real count, and far below where a sum of them would overflow.
private func storedCount(_ json: JSON) throws -> Int {
    try required(json.integer.flatMap { (0...1 << 32).contains($0) ? $0 : nil })
}

extension Occurrence {
    init(json: JSON) throws {
        let fields = try required(json.elements)
        try require(fields.count == 4 || fields.count == 7)  // version 1 has four
        try self.init(
            token: required(fields[0].string), spelling: required(fields[1].string),
            caseIsTelling: required(fields[2].bool), looksLikeTypo: required(fields[3].bool))
        guard fields.count == 7 else { return }
        (isAttached, startsSentence) = try (required(fields[4].bool), required(fields[5].bool))
        margin = try storedCount(fields[6])
    }

    var json: JSON {
        .array([
            .string(token), .string(spelling), .bool(caseIsTelling), .bool(looksLikeTypo), .bool(isAttached),
            .bool(startsSentence), .integer(margin),
        ])
    }
}

extension Memory {
    convenience init(snapshot: JSON) throws {
        var (words, phrases) = (ByLastUse<Entry>(), ByLastUse<[Follower]>())
        for (word, stored) in try required(snapshot["words"]?.members) {
            let fields = try required(stored.elements)
            try require(fields.count == 4)
            let entry = try Entry(
                count: storedCount(fields[0]), spelling: required(fields[1].string),
                spellingMargin: storedCount(fields[2]),
                isProvisional: required(fields[3].bool))
            words.use(word, entry)
        }
        for (context, counts) in try required(snapshot["followers"]?.members) {
            phrases.use(context, try required(counts.members).map { ($0.key, try storedCount($0.value)) })
        }
        let added = try required(snapshot["added"]?.members).map { ($0.key, try required($0.value.string)) }
        try self.init(
            words: words, phrases: phrases, recent: required(snapshot["recent"]?.list(of: \.string)),
            added: Dictionary(added) { $1 }, forgotten: Set(required(snapshot["forgotten"]?.list(of: \.string))))

        // Version 1 has none of the rest.
        func table<Value>(_ name: String, _ read: (JSON) throws -> Value) throws -> [(String, Value)] {
            try required((snapshot[name] ?? .object([])).members).map { ($0.key, try read($0.value)) }
        }
        func pair(_ json: JSON) throws -> (JSON, JSON) {
            try required(json.elements.flatMap { $0.count == 2 ? ($0[0], $0[1]) : nil })
        }
        func counter(_ name: String) throws -> BoundedCounter {
            try table(name, pair).reduce(into: BoundedCounter()) {
                try $0.entries.use($1.0, (storedCount($1.1.0), required($1.1.1.string)))
            }
        }
        whole = Dictionary(try table("whole") { try required($0.string) }) { $1 }
        shortcuts = Dictionary(try table("shortcuts") { try required($0.string) }) { $1 }
        undone = Dictionary(try table("undone", storedCount)) { $1 }
        (sentences, emoji) = try (counter("sentences"), counter("emoji"))
        calibration.words = try storedCount(snapshot["sent"] ?? .integer(0))
        calibration.kept = try required((snapshot["kept"] ?? .array([])).elements).map(pair).map {
            try (storedCount($0.0), storedCount($0.1))
        }
    }

    /// Written member by member: the whole as one tree of JSON would take megabytes.
    var snapshotLine: [UInt8] {
        var bytes: [UInt8] = []
        func write(_ name: String, _ value: JSON) {
            bytes += (bytes.isEmpty ? "{\"\(name)\":" : ",\"\(name)\":").utf8
            value.write(to: &bytes)
        }
        func write<Value>(_ name: String, members: [(key: String, value: Value)], _ json: (Value) -> JSON) {
            write(name, .object([]))
            bytes.removeLast()
            for (number, member) in members.enumerated() {
                if number > 0 { bytes += ",".utf8 }
                JSON.string(member.key).write(to: &bytes)
                bytes += ":".utf8
                json(member.value).write(to: &bytes)
            }
            bytes += "}".utf8
        }

        write("words", members: words.stalestFirst) {
            .array([.integer($0.count), .string($0.spelling), .integer($0.spellingMargin), .bool($0.isProvisional)])
        }
        write("followers", members: phrases.stalestFirst) { .object($0.map { ($0.word, .integer($0.count)) }) }
        write("recent", .strings(recent))
        write("forgotten", .strings(forgotten.sorted { $0.isBefore($1) }))
        for (name, texts) in [("added", added), ("whole", whole), ("shortcuts", shortcuts)] {
            write(name, members: texts.sorted { $0.key.isBefore($1.key) }, JSON.string)
        }
        write("undone", members: undone.sorted { $0.key.isBefore($1.key) }, JSON.integer)
        for (name, counter) in [("sentences", sentences), ("emoji", emoji)] {
            write(name, members: counter.entries.stalestFirst) { .array([.integer($0.count), .string($0.spelling)]) }
        }
        write("sent", .integer(calibration.words))
        write("kept", .array(calibration.kept.map { .array([.integer($0.number), .integer($0.margin)]) }))
        return bytes + "}\n".utf8
    }
}
