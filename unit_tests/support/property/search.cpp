#include "support/property/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assay/format/exit_status.hpp"
#include "support/property/choosers.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

/// Values to try in the place of an argument's, the simplest first.
std::vector<Index> simpler_values(const Argument& argument) {
  const auto& [domain, value] = argument;
  if (!domain.is_range) return {domain.edges.begin(), std::ranges::find(domain.edges, value)};
  const Index origin = std::clamp<Index>(0, domain.lowest, domain.highest);
  std::vector<Index> values;
  if (domain.name == data_argument) return values;
  for (const Index edge : domain.edges) {
    if (std::min(origin, value) <= edge && edge <= std::max(origin, value) && edge != value)
      values.push_back(edge);
  }
  // First the right magnitude, and then nearer and nearer to the value.
  for (int halvings = 62; halvings > 1; --halvings) {
    const Index distance = (value - origin) / (Index{1} << halvings);
    if (distance != 0) values.push_back(origin + distance);
  }
  for (Index step = value - origin; step != 0; step /= 2) values.push_back(value - step);
  return values;
}

class Search {
 public:
  Search(const Property& property, const Target& target, const SearchSettings& settings,
         const std::string& test_name)
      : property_(property),
        target_(target),
        settings_(settings),
        replay_prefix_(fmt::format("{} --gtest_filter={} --kokkos-num-threads={} --assay_seed={}{}",
                                   settings.program, test_name, target.host_threads, settings.seed,
                                   settings.strict ? " --assay_strict" : "")) {}

  /// Runs one case, and adds it to the findings. Returns the arguments that it drew.
  std::vector<Argument> examine(Chooser& chooser) {
    Attempt attempt = run(chooser);
    if (attempt.is_discarded) return attempt.outcome.arguments;
    ++findings.checked_cases;
    if (const KnownDefect* const defect = attempt.outcome.defect) {
      DefectFound& found = findings.defects[std::string(defect->id)];
      ++found.pinned_cases;
      if (attempt.has_failed && ++found.failed_cases == 1) found.smallest = shrink(attempt.outcome);
    } else if (attempt.has_failed) {
      findings.failure = shrink(attempt.outcome);
    }
    return std::move(attempt.outcome.arguments);
  }

  Findings findings;

 private:
  struct Attempt {
    Counterexample outcome;
    bool has_failed = false;
    bool is_discarded = false;
  };

  Attempt run(Chooser& chooser) const {
    Case c(target_, chooser, settings_, replay_prefix_);
    Attempt attempt;
    bool is_excusable = true;
    try {
      property_(c);
    } catch (const Mismatch& mismatch) {
      attempt.has_failed = true;
      attempt.outcome.message = mismatch.message;
    } catch (const Discarded&) {
      attempt.is_discarded = true;
    } catch (const std::exception& error) {
      attempt.has_failed = !c.is_refused_by(error.what());
      is_excusable = c.may_crash();
      attempt.outcome.message = fmt::format("it threw: {}", error.what());
    }
    attempt.outcome.arguments = c.arguments();
    attempt.outcome.replay_command = c.replay_command();
    const KnownDefect* const defect = is_excusable ? c.defect() : nullptr;
    attempt.outcome.defect = defect;
    // What this process does next can't be trusted. The supervisor notes the defect and goes on.
    if (attempt.has_failed && defect != nullptr && defect->effect == Effect::spoils_the_process)
      settings_.leave_spoiled_process();
    return attempt;
  }

  /// Simplifies one argument after another, for as long as the case fails in the same way.
  Counterexample shrink(Counterexample smallest) const {
    int runs_left = smallest.defect != nullptr ? 60 : 1000;
    if (settings_.only_case) return smallest;
    for (bool has_shrunk = true; has_shrunk;) {
      has_shrunk = false;
      for (std::size_t position = 0; position < smallest.arguments.size(); ++position) {
        const Argument argument = smallest.arguments[position];
        for (const Index value : simpler_values(argument)) {
          if (--runs_left < 0) return smallest;
          Assignment assignment = assignment_of(smallest.arguments);
          assignment[argument.domain.name] = argument.domain.text_of(value);
          Replay replay(std::move(assignment));
          Attempt attempt = run(replay);
          if (!attempt.has_failed || attempt.outcome.defect != smallest.defect) continue;
          smallest = std::move(attempt.outcome);
          has_shrunk = true;
          break;
        }
      }
    }
    return smallest;
  }

  const Property& property_;
  const Target& target_;
  const SearchSettings& settings_;
  std::string replay_prefix_;
};

void refuse_unused(const Assignment& given, const std::vector<Argument>& drawn,
                   const std::string& test_name) {
  const Assignment used = assignment_of(drawn);
  for (const auto& [name, text] : given) {
    const auto found = used.find(name);
    if (found != used.end() && found->second == text) continue;
    throw format::UsageError(
        fmt::format("--assay_case: {} has no case with {}={}; the nearest is {}", test_name, name,
                    text, case_text(drawn)));
  }
}

}  // namespace

Findings search(const Property& property, const Target& target, int sweep_cases,
                const SearchSettings& settings, const std::string& test_name) {
  Search search(property, target, settings, test_name);
  Findings& findings = search.findings;
  if (settings.only_case) {
    Replay replay(*settings.only_case);
    refuse_unused(*settings.only_case, search.examine(replay), test_name);
  } else {
    Sweep sweep(settings.seed);
    bool has_ranges = false;
    for (int done = 0; done < sweep_cases && !sweep.has_tried_all() && !findings.failure; ++done) {
      for (const Argument& argument : search.examine(sweep)) has_ranges |= argument.domain.is_range;
      sweep.end_case();
    }
    RandomDraws draws(settings.seed);
    const int count = has_ranges || !sweep.has_tried_all() ? settings.draws : 0;
    for (int done = 0; done < count && !findings.failure; ++done) search.examine(draws);
  }
  std::erase_if(findings.defects, [](const auto& entry) { return entry.second.failed_cases == 0; });
  return findings;
}

}  // namespace assay::test
