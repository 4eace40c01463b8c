import Foundation

extension PredictorModel {
    /// The second language, which is typed beside this one.
    public var also: PredictorModel? { second.first }

    /// This model with another as its second language. That is typed on this one's keys, unless it has another script.
    public func paired(with other: PredictorModel) throws -> PredictorModel {
        guard !rules.verbatim, !other.rules.verbatim else {
            throw KBPredictError.badInput(
                reason: "a model built with --verbatim cannot be one of two languages; build it without")
        }
        var (both, other) = (self, other.alone)
        let ownKeys = Set(other.layout.rows.joined())
        if 2 * ownKeys.intersection(layout.rows.joined()).count >= ownKeys.count { other.layout = layout }
        both.second = [other]
        return both
    }

    package var alone: PredictorModel {
        var model = self
        model.second = []
        return model
    }

    /// An export keeps its second language in a folder beside the first one's model file.
    func withExportedSecond(beside path: String) throws -> PredictorModel {
        let file = "\(path.folder)/\(Self.secondModel)/\(Self.modelName)"
        return access(file, F_OK) == 0 ? try paired(with: PredictorModel(path: file)) : self
    }
}
