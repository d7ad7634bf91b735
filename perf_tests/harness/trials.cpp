#include "assay/bench/trials.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "assay/format/exit_status.hpp"

namespace assay::bench {

Trial returning(suite::ExactNumber expected, RunVariant run, const Tolerance& tolerance) {
  struct Seen {
    bool has_run = false;
    Fault first_fault;
  };
  const auto seen = std::make_shared<Seen>();
  return {.poison = [seen] { *seen = {}; },
          .run =
              [=, run = std::move(run)] {
                const RunVariant::Result value = run.exactly();
                seen->has_run = true;
                if (seen->first_fault) return;
                if (value && suite::is_within(tolerance, *value, expected)) return;
                seen->first_fault = fmt::format("it returned {}, expected {}",
                                                value ? suite::to_text(*value) : "nothing",
                                                suite::to_text(expected));
              },
          .check = [seen] { return seen->has_run ? seen->first_fault : Fault("it never ran"); }};
}

namespace validation {
namespace {

using Step = std::function<void()>;

Step one_after_the_other(const Step& first, const Step& second) {
  if (!first || !second) return first ? first : second;
  return [=] {
    first();
    second();
  };
}

}  // namespace

Trial nested(const Trial& outer, const Trial& inner) {
  if (!outer.run || !outer.check || !inner.run || !inner.check) {
    throw format::UsageError("each of its trials needs a run and a check");
  }
  return {.poison = one_after_the_other(inner.poison, outer.poison),
          .run = outer.run,
          .check =
              [first = inner.check, second = outer.check] {
                const Fault fault = first();
                return fault ? fault : second();
              },
          .reset = one_after_the_other(inner.reset, outer.reset),
          .counters =
              [first = inner.counters, second = outer.counters] {
                std::map<std::string, double> all;
                if (first) all = first();
                if (second) all.merge(second());
                return all;
              }};
}

Trial passing_all(const std::vector<MakeTrial>& references, RunVariant run) {
  // A trial's run returns nothing, so the variant's result reaches the outer ones through this.
  const auto latest = std::make_shared<RunVariant::Result>();
  Trial all{.poison = {},
            .run = [latest, run = std::move(run)] { *latest = run.exactly(); },
            .check = [] { return Fault(); }};
  for (const MakeTrial& reference : references) {
    const auto run_inner = [latest, inner = all.run] {
      inner();
      return *latest;
    };
    all = nested(reference(run_inner), all);
  }
  return all;
}

}  // namespace validation
}  // namespace assay::bench
