#include "present/wording.hpp"

#include <fmt/format.h>

#include <array>

#include "model/text.hpp"
#include "present/units.hpp"

namespace assay::report {
namespace {

/// The texts may have the fields that `filled` knows.
struct Wording {
  std::string_view code, clause, description;
};

// In the order of Reason.
// clang-format off
constexpr std::array<Wording, static_cast<std::size_t>(Reason::more_nodes) + 1> wordings{{
    {"wrong_row", "{subjects} WRONG", "{detail}"},
    {"above_peak", "{subjects} WRONG", "{share} of the peak on memory-sized arrays, so the work, its time or the peak is wrong"},
    {"wrong_test", "{subjects} WRONG", "{detail}"},
    {"lone_defect", "a defect that other nodes lack", "shows here, but not on {value} of the {reference} nodes with this Kokkos"},
    {"wrong_baseline", "{subjects} WRONG in the baseline", "wrong in the baseline: {detail}"},
    {"unreadable", "{subjects} unreadable", "{detail}"},
    {"uncorrected_errors", "uncorrected ECC errors", "uncorrected ECC errors: {value}"},
    {"remap_failed", "a failed row remap", "a bad row of its memory could not be replaced"},
    {"remap_pending", "a pending row remap", "a bad row of its memory waits for a reset to be replaced"},
    {"hardware_slowdown", "a hardware slowdown", "it slowed itself down ({detail}){heat}"},
    {"narrow_link", "a narrow PCIe link", "its PCIe link was {link}"},
    {"recurring_sickness", "a GPU that falls sick again and again", "it fell sick {value} times, and was last sick in {detail}"},
    {"below_healthy_share", "{subjects} below the healthy share of the peak", "only {share} of the peak, and a healthy device reaches {least} or more"},
    {"below_floor", "{subjects} below the floor", "{rate}{of_peak} misses the required {detail}"},
    {"slower", "{subjects} slower", "{change}{rates}"},
    {"unstable", "{subjects} unstable", "its repetitions sink by up to {change}{rates}"},
    {"sinking", "{subjects} sinking in the soak", "{change}{rates}"},
    {"recurring_loss", "{subjects} repeatedly slower", "{change}{rates}, last in {detail}"},
    {"missing_row", "{subjects} missing", "missing{because}"},
    {"no_row_for_floor", "no rate for a floor", "no rate to hold against its floor{because}"},
    {"incomplete", "an incomplete run", "{stop}"},
    {"recurring_stop", "runs that stop early again and again", "runs began to stop early {value} times, and the last was {detail}"},
    {"incomplete_baseline", "an incomplete baseline", "{stop}"},
    {"same_result", "a result that appears twice", "the same result as {detail}"},
    {"same_gpu", "a GPU that appears twice", "the same GPU as {detail}"},
    {"no_benchmarks", "no benchmarks", "no result of the benchmarks"},
    {"no_tests", "no tests", "no result of the tests"},
    {"few_tests", "too few tests", "ran {value} of the usual {reference} tests"},
    {"absent_host", "no result", "left no result"},
    {"absent_ranks", "missing ranks", "{ranks} missing"},
    {"few_results", "too few results", "left {value} of {reference} results"},
    {"absent_night", "nights without a result", "no result since {detail}"},
    {"maybe_slower", "{subjects} perhaps slower", "{change}{rates}, which noise could explain"},
    {"maybe_unstable", "{subjects} perhaps unstable", "its repetitions sink by up to {change}{rates}, which may be usual here"},
    {"cores_moved", "{subjects} timed on cores that the hypervisor moved", "{change}{rates}, but the hypervisor moved the cores, which can cause or hide a loss"},
    {"too_noisy", "{subjects} too noisy to tell", "its noise of {share} could hide a loss of {least}"},
    {"maybe_sinking", "{subjects} perhaps sinking in the soak", "{change}{rates}, with too much noise to tell"},
    {"short_soak", "a soak too short to tell whether its rate sinks", "it was timed in {value} stretches, and that takes {reference}"},
    {"other_hardware", "a baseline of other hardware", "the baseline is of {detail}, which tells nothing of this hardware"},
    {"same_run", "a run held against itself", "the baseline is this very run"},
    {"no_peers", "hardware unlike the others'", "too few nodes are of its kind, {detail}, to tell whether it is meant to be"},
    {"not_judged", "speed not judged", "no rate could be held against anything"},
    {"machines_differ", "{subjects} slower than on another machine", "{change}{rates}, by which two healthy machines may differ"},
    {"faster_than_peers", "a speed that its peers don't reach", "{change} against the rest: either they are slow, or it is not their like"},
    {"behind_a_peer", "a speed that one peer exceeds", "{change} against {detail}, which may be the only healthy node"},
    {"mostly_skipped", "most tests skipped", "{value} tests were skipped, and only {reference} ran"},
    {"fewer_tests", "fewer tests than usual", "ran {value} of the usual {reference} tests"},
    {"fewer_rows", "fewer rows than other runs", "has {value} rows, where another run has {reference}"},
    {"fewer_results", "fewer results than usual", "left {value} of the usual {reference} results; --expect N would tell if it should"},
    {"disturbed", "disturbed by other work", "other work spoiled {share} of the timings"},
    {"gpu_shared", "a GPU that was shared", "other processes used it: {value}"},
    {"throttled", "a throttled GPU", "it was throttled ({detail}){heat}"},
    {"low_power_limit", "a low power limit", "its power limit was {value} of {reference} W"},
    {"low_sm_clock", "a low SM clock", "its SM clock was {value} of {reference} MHz"},
    {"low_memory_clock", "a low memory clock", "its memory clock was {value} of {reference} MHz"},
    {"corrected_errors", "corrected ECC errors", "corrected ECC errors: {value}"},
    {"values_only", "only values judged", "--assay_quick checks results, so the rates are not judged"},
    {"test_fixed", "{subjects} fixed", "it was wrong, and is now right"},
    {"defect_fixed", "{defects} fixed", "fixed: {detail}"},
    {"defect_gained", "{defects} gained", "gained: {detail}"},
    {"lagging_hosts", "hosts that lag together", "{reference} hosts, from this one to {detail}, lag the rest by {lag}"},
    {"unexpected_host", "an unexpected host", "not among the hosts of --expect"},
    {"more_nodes", "more nodes than expected", "{value} nodes, but --expect says {reference}"}}};
// clang-format on

template <class Enumeration>
std::string_view nth(Enumeration which, std::initializer_list<std::string_view> names) {
  return std::data(names)[static_cast<std::size_t>(which)];
}

std::string rates_of(const Finding& finding) {
  const std::string_view whose = nth(
      finding.against, {"", "the baseline's", "its peers'", "the earlier", "its first quarter's"});
  if (finding.subject != Subject::row) return fmt::format(" against {} rates", whose);
  return fmt::format(": {} against {} {}", format_rate(finding.value, finding.unit), whose,
                     format_rate(finding.reference, finding.unit));
}

std::string link_of(const Finding& finding) {
  if (finding.node == nullptr) return "";
  const GpuCondition& gpu = finding.node->context.gpu;
  return fmt::format("gen{} x{}, not gen{} x{}", gpu.link_generation.seen, gpu.link_lanes.seen,
                     gpu.link_generation.full, gpu.link_lanes.full);
}

/// A message in one line, and only the start of a long one.
std::string detail_of(const Finding& finding) {
  constexpr std::size_t most_characters = 300;
  std::string text = joined(parts_of(std::string(finding.detail)), " ");
  if (text.size() > most_characters && finding.subject == Subject::test)
    text = fmt::format("{:.{}}...", text, most_characters);
  if (finding.reason != Reason::wrong_test) return text;
  return fmt::format("{}: {}", name_of(static_cast<TestStatus>(finding.value)), text);
}

std::string filled(std::string_view text, const Finding& finding, std::size_t count) {
  using fmt::arg;
  const double value = finding.value;
  const double reference = finding.reference;
  const bool is_a_scope = finding.subject == Subject::run || finding.subject == Subject::family;
  const std::string detail = detail_of(finding);
  return fmt::format(
      fmt::runtime(text),
      arg("subjects", !is_a_scope  ? count_of(count, code_of(finding.subject))
                      : count == 1 ? subject_of(finding)
                                   : fmt::format("{} families", count)),
      arg("defects", count_of(count, "known defect")), arg("detail", detail),
      arg("because", detail.empty() ? "" : "; skipped: " + detail), arg("value", value),
      arg("reference", reference), arg("share", format_share(value)),
      arg("least", format_share(reference)), arg("rate", format_rate(value, finding.unit)),
      arg("of_peak", reference > 0 ? ", " + format_spread(reference) + " of the peak," : ""),
      arg("change", format_change(relative_change(reference, value))),
      arg("rates", rates_of(finding)), arg("lag", format_spread(1 - value)),
      arg("heat", value > 0 ? fmt::format(" at {} C", value) : ""), arg("link", link_of(finding)),
      arg("stop", detail == "true" ? "the run was stopped before its end" : detail),
      arg("ranks", value == reference ? fmt::format("rank {} is", value)
                                      : fmt::format("ranks {} to {} are", value, reference)));
}

const Wording& wording_of(Reason reason) { return wordings.at(static_cast<std::size_t>(reason)); }

}  // namespace

std::string_view code_of(Reason reason) { return wording_of(reason).code; }

std::string_view code_of(Subject subject) {
  return nth(subject, {"row", "family", "run", "test", "gpu", "host", "file"});
}

std::string_view code_of(Cause cause) {
  return nth(cause, {"", "unknown", "software", "machine", "interference"});
}

std::string_view code_of(Action action) {
  return nth(action, {"drain", "check_software", "find_cause", "fix_input", "rerun", "measure_more",
                      "give_reference", ""});
}

std::string_view code_of(RowVerdict verdict) {
  return nth(verdict,
             {"wrong", "wrong_baseline", "unstable", "below_floor", "slower", "missing",
              "too_noisy", "drifted", "faster", "unchanged", "shown_only", "validated", "skipped"});
}

std::string clause_for(const Finding& finding, std::size_t count) {
  return filled(wording_of(finding.reason).clause, finding, count);
}

std::string describe(const Finding& finding) {
  return filled(wording_of(finding.reason).description, finding, 1);
}

std::string subject_of(const Finding& finding) {
  if (finding.subject == Subject::run) return "the whole run";
  if (finding.subject == Subject::gpu)
    return finding.name.empty() ? "the GPU" : std::string(finding.name);
  return fmt::format("{}{}", finding.subject == Subject::family ? "the family " : "", finding.name);
}

std::string describe(const Context& context) {
  std::vector<std::string> facts{context.host, context.device, context.backend};
  for (const auto& [label, key] :
       {std::pair("Kokkos ", "kokkos_version"),
        context.from_gpu() ? std::pair("driver ", "driver") : std::pair("threads: ", "threads")}) {
    if (context.settings.contains(key)) facts.push_back(label + context.settings.at(key));
  }
  facts.push_back(context.date);
  std::erase(facts, "");
  return joined(facts, ", ");
}

std::string describe(const Tolerances& tolerances) {
  std::string text = fmt::format("tolerance {:g}%", tolerances.general_percent());
  for (const auto& rule : tolerances.rules())
    text += fmt::format(", {:g}% for {}", rule.percent, rule.pattern);
  return text;
}

}  // namespace assay::report
