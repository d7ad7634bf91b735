#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace assay::report {

enum class Direction : std::uint8_t { down, up };

/// How often, and how far, single repetitions stray in runs that are taken to be healthy.
class Outliers {
 public:
  Outliers() = default;

  /// `offsets` are the outliers among so many `repetitions`, as logarithms over their rows'
  /// medians.
  Outliers(std::vector<float> offsets, std::size_t repetitions);

  /// The chance that `strays` of a row's `repetitions` all stray by `distance` or more, if outliers
  /// fall on that row no more often than on these. It bounds Fisher's exact test from above.
  [[nodiscard]] double chance_of(std::size_t strays, std::size_t repetitions, double distance,
                                 Direction direction) const;

 private:
  /// In ascending order.
  std::vector<float> offsets_;
  std::size_t repetitions_ = 0;
};

}  // namespace assay::report
