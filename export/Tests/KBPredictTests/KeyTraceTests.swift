import Foundation
import Testing

@testable import KBPredict

/// The playground is held to the same file, by tests/test_key_traces.py.
private func traceFile() -> JSON {
    try! JSON(parsing: Array(Data(contentsOf: repository.appendingPathComponent("export/Tests/key_traces.json"))))
}

@MainActor
private final class Player {
    private let hands: Hands
    private var taps: [Tap?] = []
    private var session: KeyboardSession { hands.session }

    init(replies: JSON) throws {
        hands = try Hands()
        session.suggest = { [unowned self] predictor, text, _, taps in
            self.taps = taps
            let (script, word) = (replies[text], predictor.suggest(text).word)
            let suggestions = (script?["suggestions"]?.list(of: \.string) ?? []).map {
                Suggestion(text: $0, kind: .completion, replaces: word, probability: 0.1)
            }
            var reply = Reply(suggestions: suggestions, autocorrect: script?["autocorrect"]?.string, word: word)
            reply.revision = script?["revision"]?.list(of: \.string).map { Revision(replaces: $0[0], text: $0[1]) }
            reply.phrases = (script?["phrases"]?.list(of: \.string) ?? []).map {
                Phrase(text: $0, replaces: word, probability: 0.5)
            }
            reply.emoji = script?["emoji"]?.list(of: \.string) ?? []
            return reply
        }
    }

    func play(_ step: JSON) throws {
        for (name, value) in try #require(step.members) {
            let text = value.string ?? ""
            switch name {
            case "keys": try hands.press(text)
            case "touch":
                try hands.down(text, off: #require(step["off"]?.list(of: \.number)))
                hands.up(text)
            case "off": break
            case "down": try hands.down(text)
            case "up": hands.up(text)
            case "hold":
                try hands.down(text)
                hands.wait(0.5)
                hands.up(text)
            case "slide":
                let start = try hands.down("<space>")
                hands.move("<space>", to: KeyPoint(x: start.x + 12.5 * (try #require(value.number)), y: start.y))
                hands.up("<space>")
            case "choose": session.choose(try #require(session.bar.first { $0.title == text }))
            case "paste": hands.field.insert(text)
            case "wait": hands.wait(try #require(value.number))
            default: #expect(try shown(name) == String(decoding: value.line, as: UTF8.self), "\(name)")
            }
            session.fieldDidChange()
        }
    }

    private func shown(_ name: String) throws -> String {
        func rounded(_ number: Double) -> JSON {
            let tenths = Int((number * 10).rounded())
            return tenths % 10 == 0 ? .integer(tenths / 10) : .number(Double(tenths) / 10)
        }
        let field = hands.field
        let state: [String: JSON] = [
            "text": .string(field.after.isEmpty ? field.before : field.before + "|" + field.after),
            "taps": .array(taps.map { $0.map { .array([rounded($0.x), rounded($0.y)]) } ?? .null }),
            "bar": .strings(session.bar.map(\.title)),
            "highlighted": session.bar.first(where: \.isAutocorrect).map { .string($0.title) } ?? .null,
            "taught": .strings(session.predictor.words.added),
            "shift": .string("\(session.shift)"),
            "page": .string(session.page.rawValue),
            "popUp": hands.keyboard.popUp.map { .string($0.title) } ?? .null,
        ]
        return String(decoding: try #require(state[name]).line, as: UTF8.self)
    }
}

@MainActor
@Test(arguments: traceFile()["traces"]!.members!.map(\.key))
func theKeyboardFollowsTheTrace(name: String) throws {
    let file = traceFile()
    let player = try Player(replies: #require(file["replies"]))
    for step in try #require(file["traces"]?[name]?.elements) { try player.play(step) }
}
