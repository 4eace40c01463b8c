import Foundation
import KBPredict
import KBPredictModel

struct Arguments {
    private static let usage =
        "usage: kbpredict-pipe [MODEL] [--also MODEL] [--user FILE] [--block FILE | --no-block] "
        + "[--backend coreml|portable]"

    private var model: String?
    private var also: String?
    private var user: String?
    private var block: [String]?
    private var backend = Backend.automatic

    init(_ given: ArraySlice<String>) throws {
        var left = given

        func value() throws -> String {
            guard let value = left.popFirst() else { throw KBPredictError.badInput(reason: Self.usage) }
            return value
        }

        while let argument = left.popFirst() {
            switch argument {
            case "--also": also = try value()
            case "--user": user = try value()
            case "--block" where block == nil: block = try Self.readBlocklist(value())
            case "--no-block" where block == nil: block = []
            case "--backend":
                guard let named = try Backend(rawValue: value()) else {
                    throw KBPredictError.badInput(reason: Self.usage)
                }
                backend = named
            case "-h", "--help":
                print(Self.usage)
                exit(0)
            case _ where model == nil && argument.first != "-": model = argument
            default: throw KBPredictError.badInput(reason: Self.usage)
            }
        }
    }

    func predictor() throws -> Predictor {
        var model = try self.model.map(Self.open) ?? .bundled()
        if let also { model = try also.isEmpty ? model.alone : model.paired(with: Self.open(also)) }
        return try Predictor(model: model, userPath: user, block: block, backend: backend)
    }

    /// A model file, or a folder that holds one.
    private static func open(_ name: String) throws -> PredictorModel {
        let inside = [name + "/model.safetensors", name + "/Model/model.safetensors"]
        return try PredictorModel(path: inside.first { access($0, F_OK) == 0 } ?? name)
    }

    /// Entries stand a line each, or between commas or semicolons; # starts a comment.
    private static func readBlocklist(_ path: String) throws -> [String] {
        var encoding = String.Encoding.utf8
        guard let text = try? String(contentsOfFile: path, usedEncoding: &encoding) else {
            throw KBPredictError.inaccessible(path: path, reason: "no such file, or it is not Unicode text")
        }
        let entries = text.split(whereSeparator: \.isNewline)
            .flatMap { $0.prefix { $0 != "#" }.split { ",;\t".contains($0) } }
            .map { $0.trimmingCharacters(in: CharacterSet(charactersIn: " \"\u{FEFF}")) }
            .filter { !$0.isEmpty }
        guard entries.contains(where: { !$0.hasPrefix("!") && !$0.contains(" = ") }) else {
            throw KBPredictError.badInput(
                reason: "\(path) has no words to block; to switch blocking off, give --no-block")
        }
        return entries
    }
}
