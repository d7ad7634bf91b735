#include "support/property/examination.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/property/known_defects.hpp"

namespace assay::test {

bool Examination::has_crashed() const {
  return std::ranges::count(runs, ProgramRun::Outcome::crashed, &ProgramRun::outcome) > 0;
}

Standing Examination::standing() const {
  const KnownDefect& defect = known_defect(id);
  const bool is_expected = defect.is_expected(backend, kokkos_version);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const bool is_control = run % 2 == 0;
    const bool is_right = runs[run].outcome == ProgramRun::Outcome::right;
    if (run == 1 && is_right) return is_expected ? Standing::not_shown : Standing::absent;
    if (is_right != is_control) return Standing::unsound;
  }
  if (runs.size() < 4) return Standing::undecided;
  if (is_expected) return Standing::expected;
  return defect.seen_right_in(backend, kokkos_version) != 0 ? Standing::regression
                                                            : Standing::unexpected;
}

bool Examination::excuses() const {
  return standing() == Standing::expected || standing() == Standing::unexpected;
}

std::string Examination::objection() const {
  if (standing() == Standing::regression) {
    return fmt::format(
        "a regression: {} shows on {}, which was seen without it in Kokkos {}. {}", id, backend,
        version_text(known_defect(id).seen_right_in(backend, kokkos_version)), runs.back().text);
  }
  if (standing() != Standing::unsound) return "";
  if (is_trigger_next()) {
    return fmt::format("the program of {} is wrong on {} for an input outside that defect. {}", id,
                       backend, runs.back().text);
  }
  return fmt::format("the program of {} was wrong on {} once, and then right. {}", id, backend,
                     runs[1].text);
}

}  // namespace assay::test
