#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/records.hpp"
#include "model/context.hpp"

namespace assay::report {

/// Something amiss in what a run recorded of its GPU.
struct Ailment {
  enum class Explains : std::uint8_t { slow_rows, slow_transfers, wrong_results, nothing };

  Explains explains;
  /// As in "the GPU's power limit was 400 of 700 W".
  std::string text;
};

/// None for a healthy GPU, or for a run that recorded nothing of one.
std::vector<Ailment> gpu_ailments(const Context& context);

/// How a run failed, as far as an ailment could be the cause.
struct Symptoms {
  bool wrong = false;
  bool slow = false;
  /// A slow row counts bytes that do not move through the device's memory alone.
  bool slow_transfer = false;

  /// Takes in a row that fails.
  void note(RowVerdict verdict, Unit unit, bool has_peak);

  [[nodiscard]] bool explained_by(const Ailment& ailment) const;
};

}  // namespace assay::report
