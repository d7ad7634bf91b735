// Whether nearly all of the device's memory holds what is written to it.

#include "families/memory/pattern.hpp"

namespace assay::bench::memory {

constexpr Index percent_tested = 90;

Trial holds_patterns(PatternTest& test, RunVariant run) {
  return {.poison = [&test] { test.poison(); },
          .run = std::move(run),
          .check = [&test] { return test.verify(false); }};
}

void add_rows(Family& family) {
  const Machine& machine = family.sizes().machine();
  const bool takes_all = !family.sizes().are_given();
  const Index words = takes_all ? std::max<Index>(1, static_cast<Index>(machine.available_bytes) /
                                                         100 * percent_tested / Index{sizeof(Word)})
                                : family.sizes().of(Index{1} << 27, sizeof(Word));
  const double tested_bytes = static_cast<double>(words) * sizeof(Word);
  // The free memory differs from run to run, but the row's name must not.
  const Operation<PatternTest> operation{.name = "pattern",
                                         .type = takes_all ? "percent" : "uint64",
                                         .size = takes_all ? percent_tested : words,
                                         .work = bytes(PatternTest::passes * tested_bytes),
                                         .footprint = tested_bytes,
                                         .inputs = made_from<PatternTest>(words),
                                         .reference = holds_patterns,
                                         .drift = 0.1,
                                         .by_default = !machine.uses_host_memory,
                                         .takes_long = takes_all && machine.uses_host_memory,
                                         .only_by_name = takes_all && machine.uses_host_memory};
  family.add(operation, variants::kokkos(), [](PatternTest& test) { test.run(); });
}

const Registration registration("memory", add_rows, 140);

}  // namespace assay::bench::memory
