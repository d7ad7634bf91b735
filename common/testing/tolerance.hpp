#pragma once

namespace assay::suite {

/// How far a value may be from the expected one: by `amount`, plus `share` of the expected one's
/// magnitude. The default allows no difference.
class Tolerance {
 public:
  Tolerance() = default;
  /// A bare number is a relative tolerance.
  Tolerance(double relative_share) : Tolerance(relative_share, 0) {}

  static Tolerance relative(double share) { return {share, 0}; }
  /// For results near zero, of which any share is too small.
  static Tolerance absolute(double amount) { return {0, amount}; }

  friend Tolerance operator+(const Tolerance& a, const Tolerance& b) {
    return {a.share + b.share, a.amount + b.amount};
  }

  double share = 0;
  double amount = 0;

 private:
  /// Throws a UsageError unless both are finite and at least 0.
  Tolerance(double relative_share, double absolute_amount);
};

}  // namespace assay::suite
