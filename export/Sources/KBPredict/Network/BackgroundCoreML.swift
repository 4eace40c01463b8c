import Foundation

typealias CoreMLLoad = @Sendable (PredictorModel, Probe) throws -> any Step

/// Loads Core ML on a thread of its own, since compiling may take seconds. A keyboard opens many predictors in
/// one process, so the latest steps, one for each language, are kept for the next.
final class BackgroundCoreML: @unchecked Sendable {
    #if canImport(CoreML)
        static let shared: BackgroundCoreML? = BackgroundCoreML(load: coreMLStep)
    #else
        static let shared: BackgroundCoreML? = nil
    #endif

    private let load: CoreMLLoad
    private let lock = NSLock()
    private var latest: [(folder: String, checksum: String, step: LoadingStep)] = []

    init(load: @escaping CoreMLLoad) { self.load = load }

    func step(of model: PredictorModel) -> LoadingStep {
        lock.withLock {
            if let kept = latest.first(where: { $0.folder == model.coreMLFolder && $0.checksum == model.checksum }) {
                return kept.step
            }
            let step = LoadingStep(model: model, load: load)
            latest = Array(latest.suffix(1))
            latest.append((model.coreMLFolder, model.checksum, step))
            return step
        }
    }
}

/// Core ML once it has passed its probe, and the portable step until then, or for good if it does not.
final class LoadingStep: Step, @unchecked Sendable {
    /// Also because an `MLModel` is for one thread at a time.
    private let lock = NSLock()
    private var current: (any Step)?

    var backend: Backend { lock.withLock { current?.backend ?? .coreML } }
    /// False while a model without weights has no Core ML.
    var canRun: Bool { lock.withLock { current != nil } }

    fileprivate init(model: PredictorModel, load: @escaping CoreMLLoad) {
        current = model.weights.map(PortableStep.init)
        DispatchQueue.global(qos: .utility).async {
            guard let step = try? probedCoreML(of: model, load: load) else { return }
            self.lock.withLock { self.current = step }
        }
    }

    func advance(_ state: StepState, piece: Int, wantsLogits: Bool) throws -> (state: StepState, logits: [Float]) {
        try lock.withLock { try required(current).advance(state, piece: piece, wantsLogits: wantsLogits) }
    }
}
