#include "assay/testing/tolerance.hpp"

#include <fmt/format.h>

#include <cmath>

#include "assay/format/exit_status.hpp"

namespace assay::suite {

Tolerance::Tolerance(double relative_share, double absolute_amount)
    : share(relative_share), amount(absolute_amount) {
  for (const double part : {share, amount}) {
    if (std::isfinite(part) && part >= 0) continue;
    throw format::UsageError(fmt::format("a tolerance is a finite number from 0 up, not {}", part));
  }
}

}  // namespace assay::suite
