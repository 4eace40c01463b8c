import Foundation

/// Calibrates autocorrect on the user's own messages, as a build does on its dev text.
///
/// A sent word that autocorrect would have changed counts as a false correction. The margin that a correction
/// needs rises until few of those remain. A typo that the higher margin lets through cannot raise it further.
struct UserCalibration {
    /// Sent so far.
    var words = 0
    /// Each false correction's position among those words, and its margin.
    var kept: [(number: Int, margin: Int)] = []

    /// The correction's probability over the typed word's, in decibels.
    static func margin(of confidence: Double) -> Int {
        let odds = confidence / max(1 - confidence, leastDoubt)
        return odds > 1 && odds.isFinite ? Int(10 * log10(odds)) : 0
    }

    mutating func note(_ message: [Occurrence]) {
        for occurrence in message {
            if !occurrence.spelling.isEmpty { words += 1 }
            if occurrence.margin != 0 { kept.append((words, occurrence.margin)) }
        }
        let oldest = words - Self.window
        kept.removeAll { $0.number <= oldest }
    }

    /// A correction must have more than this.
    func neededMargin(_ tuning: Tuning) -> Int {
        let allowed = max(tuning.fewKeptWords, Int(min(1, tuning.keptWordShare) * Double(min(words, Self.window))))
        return allowed < kept.count ? min(kept.map(\.margin).sorted(by: >)[allowed], tuning.highestMargin) : 0
    }
}
