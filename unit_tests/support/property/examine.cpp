#include "support/property/examine.hpp"

#include <iostream>
#include <sstream>

#include "support/property/known_defects.hpp"
#include "support/property/refusals.hpp"

namespace assay::test {
namespace {

ProgramRun run_program_once(const Examination& examination, const Target& target) {
  using Outcome = ProgramRun::Outcome;
  const bool is_trigger = examination.is_trigger_next();
  const std::ostringstream printed;
  std::streambuf* const terminal = std::cout.rdbuf(printed.rdbuf());
  ProgramRun run{};
  try {
    run.outcome = target.run_program(examination.id, is_trigger) ? Outcome::right : Outcome::wrong;
    run.text = printed.str();
    if (run.text.ends_with('\n')) run.text.pop_back();
  } catch (const std::exception& error) {
    // To refuse the input is one way to fix a defect.
    run.outcome = is_trigger && is_any_refusal(error.what()) ? Outcome::right : Outcome::crashed;
    run.text = std::string("It threw: ") + error.what();
  }
  std::cout.rdbuf(terminal);
  return run;
}

}  // namespace

const Examination& examine(std::string_view id, const Target& target,
                           const SearchSettings& settings) {
  Examination& examination = (*settings.examinations)[{std::string(id), target.backend}];
  if (examination.runs.empty())
    examination = {std::string(id), target.backend, target.kokkos_version};

  while (examination.standing() == Standing::undecided) {
    if (settings.progress != nullptr) settings.progress->forget_last_words();
    settings.before_program(examination);
    const ProgramRun& run = examination.runs.emplace_back(run_program_once(examination, target));
    const bool spoils = run.outcome == ProgramRun::Outcome::crashed ||
                        (run.outcome == ProgramRun::Outcome::wrong &&
                         known_defect(id).effect == Effect::spoils_the_process);
    settings.after_program(run, spoils);
    if (spoils) settings.leave_spoiled_process();
  }
  return examination;
}

}  // namespace assay::test
