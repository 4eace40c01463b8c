/// Foundation's JSON loses the order of keys, which in a user file is the order of last use.
enum JSON: Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([(key: String, value: JSON)])

    subscript(key: String) -> JSON? { members?.last { $0.key == key }?.value }

    var isNull: Bool { if case .null = self { true } else { false } }
    var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    var integer: Int? { if case .integer(let value) = self { value } else { nil } }
    var string: String? { if case .string(let value) = self { value } else { nil } }
    var elements: [JSON]? { if case .array(let value) = self { value } else { nil } }
    var members: [(key: String, value: JSON)]? { if case .object(let value) = self { value } else { nil } }
    var number: Double? { if case .number(let value) = self { value } else { integer.map(Double.init) } }

    static func strings(_ values: [String]) -> JSON { .array(values.map(JSON.string)) }

    /// An array whose every element is of one type.
    func list<Value>(of part: (JSON) -> Value?) -> [Value]? {
        guard let elements else { return nil }
        let values = elements.compactMap(part)
        return values.count == elements.count ? values : nil
    }

    /// In UTF-8, with a line feed at the end.
    var line: [UInt8] {
        var bytes: [UInt8] = []
        write(to: &bytes)
        bytes.append(.lineFeed)
        return bytes
    }

    func write(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let value): bytes += value.description.utf8
        case .integer(let value): bytes += value.description.utf8
        case .number(let value): bytes += (value.isFinite ? value.description : "null").utf8
        case .string(let value):
            bytes.append(.quote)
            for byte in value.utf8 {
                if byte < 0x20 {
                    bytes += "\\u00\(byte >> 4)\(String(byte & 15, radix: 16))".utf8
                } else {
                    if byte == .quote || byte == .backslash { bytes.append(.backslash) }
                    bytes.append(byte)
                }
            }
            bytes.append(.quote)
        case .array(let values):
            bytes += "[".utf8
            for (number, value) in values.enumerated() {
                if number > 0 { bytes += ",".utf8 }
                value.write(to: &bytes)
            }
            bytes += "]".utf8
        case .object(let members):
            bytes += "{".utf8
            for (number, member) in members.enumerated() {
                if number > 0 { bytes += ",".utf8 }
                JSON.string(member.key).write(to: &bytes)
                bytes += ":".utf8
                member.value.write(to: &bytes)
            }
            bytes += "}".utf8
        }
    }
}

extension UInt8 {
    static let lineFeed = UInt8(ascii: "\n")
    static let space = UInt8(ascii: " ")
    static let quote = UInt8(ascii: "\"")
    static let backslash = UInt8(ascii: "\\")
}
