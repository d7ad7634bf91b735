#include "commands/commands.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "commands/report_files.hpp"
#include "input/many_files.hpp"
#include "input/site_files.hpp"
#include "judge/fleet.hpp"
#include "judge/one_node.hpp"
#include "present/reports.hpp"
#include "present/wording.hpp"
#include "render/charts/charts.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

/// The lines' texts, and then `more`. Each line is `tried` first, so that an error in it can name
/// its place.
std::vector<std::string> checked_values(const std::vector<ListLine>& lines,
                                        const std::vector<std::string>& more,
                                        void (*tried)(const std::string&)) {
  std::vector<std::string> values;
  for (const auto& [place, text] : lines) {
    try {
      tried(values.emplace_back(text));
    } catch (const InputError& error) {
      throw InputError(place + ": " + error.what());
    }
  }
  values.insert(values.end(), more.begin(), more.end());
  return values;
}

/// The settings file's options come first, so that the command line's tolerances override them.
Criteria criteria_of(const Request& request) {
  const SiteSettings files = read_settings(request.settings);
  const auto floors = checked_values(files.requirements, request.requirements,
                                     [](const std::string& text) { const Floor trial(text); });
  const auto tolerances =
      checked_values(files.tolerances, request.tolerances,
                     [](const std::string& text) { const Tolerances trial({text}); });
  return {Tolerances(tolerances), {floors.begin(), floors.end()}, request.only, request.strict};
}

/// What every command does before and after its verdict.
struct Command {
  const Request& request;
  Criteria criteria = (prepare_report_files(request), criteria_of(request));
  RowTable rows = {};
  /// For each file that could not be read, its name and the cause.
  std::vector<std::string> unreadable = {};
  bool has_lost_rows = false;

  Node condense(AnyResults results, RowTable::Detail detail = RowTable::Detail::all) {
    Node node = rows.condense(std::move(results), detail);
    has_lost_rows |= !node.context.incomplete.empty();
    return node;
  }

  /// A whole result stays a baseline, whatever became of a later run to the same file.
  Node read_baseline() {
    std::optional<Results> benchmarks;
    return read_node({request.baseline}, benchmarks, true);
  }

  /// One node's benchmarks, its tests, or both. `benchmarks` gets their wanted rows in full.
  Node read_node(const std::vector<std::string>& arguments, std::optional<Results>& benchmarks,
                 bool is_baseline = false) {
    std::vector<Node> nodes;
    for (const auto& file : find_result_files(arguments).files) {
      AnyResults results = read_any_results(is_baseline ? file : last_word_on(file));
      if (const auto* const whole = std::get_if<Results>(&results)) benchmarks = *whole;
      nodes.push_back(condense(std::move(results)));
    }
    if (benchmarks)
      std::erase_if(benchmarks->rows, [&](const Row& row) { return !criteria.wants(row.name); });
    nodes = with_tests_joined(std::move(nodes));
    if (nodes.size() == 1) return std::move(nodes.front());
    throw InputError(fmt::format(
        "{} and {} are not one node's benchmarks and tests; for more, use fleet or history",
        nodes[0].source, nodes[1].source));
  }

  /// With no file to read, the report says why, and no pattern is to blame.
  [[nodiscard]] Rules rules() {
    if (rows.size() == 0 && !unreadable.empty()) criteria = {.strict = criteria.strict};
    return {rows, criteria, has_lost_rows};
  }

  void add_unreadable(Verdict& verdict) const {
    for (const std::string_view message : unreadable)
      verdict.findings.push_back({Reason::unreadable, Subject::file,
                                  message.substr(0, message.find(": ")), 0, 0,
                                  message.substr(message.find(": ") + 1)});
  }

  int publish(const Report& report, const std::function<std::string()>& charts,
              std::ostream& out) const {
    // The files come first, because a reader such as `head` ends the program by closing the pipe.
    write_report_files(request, report, charts);
    if (request.ctest_measurements) write_ctest_measurements(report, out);
    write_terminal(report, out);
    if (!out.flush())
      throw InputError("cannot print the verdict: " + std::generic_category().message(errno));
    return report.status;
  }
};

}  // namespace

int run_show(const Request& request, std::ostream& out) {
  Command command{request};
  std::optional<Results> benchmarks;
  const Node node = command.read_node(request.inputs, benchmarks);
  const Rules rules = command.rules();
  const Verdict verdict = judge_alone(node, rules);
  const auto charts = [&] { return benchmarks ? run_charts(*benchmarks) : ""; };
  return command.publish(show_report(verdict, rules, benchmarks ? &*benchmarks : nullptr), charts,
                         out);
}

int run_compare(const Request& request, std::ostream& out) {
  Command command{request};
  std::optional<Results> benchmarks;
  const Node baseline = command.read_baseline();
  const Node result = command.read_node(request.inputs, benchmarks);
  const Rules rules = command.rules();
  const Verdict verdict = judge_against(baseline, result, rules);
  const auto charts = [&] {
    return change_chart(verdict.nodes.front(), rules) + (benchmarks ? run_charts(*benchmarks) : "");
  };
  return command.publish(compare_report(verdict, rules, baseline), charts, out);
}

int run_fleet(const Request& request, std::ostream& out) {
  Command command{request};
  const Roster roster = read_roster(request.expect);

  std::optional<Node> baseline;
  if (!request.baseline.empty()) baseline = command.read_baseline();
  std::vector<Node> nodes;
  command.unreadable = read_each(find_result_files(request.inputs).files, [&](AnyResults results) {
    nodes.push_back(command.condense(std::move(results), RowTable::Detail::for_thousands));
  });
  nodes = with_tests_joined(std::move(nodes));
  const Rules rules = command.rules();
  Verdict verdict = judge_fleet(nodes, baseline ? &*baseline : nullptr, roster, rules);
  command.add_unreadable(verdict);
  return command.publish(
      fleet_report(verdict, rules, baseline ? &*baseline : nullptr),
      [&] { return heat_maps(verdict, rules); }, out);
}

void require_a_contract_that_applies(const Results& planned,
                                     const std::vector<std::string>& settings,
                                     const std::string& baseline) {
  Request request;
  request.settings = settings;
  request.baseline = baseline;
  Command command{request};
  std::optional<Node> reference;
  if (!baseline.empty()) reference = command.read_baseline();
  const std::vector<Node> nodes{command.condense(planned)};
  const Rules rules = command.rules();
  const Verdict verdict = judge_fleet(nodes, reference ? &*reference : nullptr, {}, rules);
  for (const Finding& finding : verdict.nodes.front().findings) {
    if (finding.reason == Reason::other_hardware || finding.reason == Reason::missing_row ||
        finding.reason == Reason::no_row_for_floor)
      throw InputError(fmt::format("this run could never meet its contract: {}: {}",
                                   subject_of(finding), describe(finding)));
  }
}

int run_history(const Request& request, std::ostream& out) {
  Command command{request};
  const ResultFiles found = find_result_files(request.inputs, Subfolders::included);
  std::vector<Node> runs;
  command.unreadable = read_each(found.files, [&](AnyResults results) {
    Node run = command.condense(std::move(results), RowTable::Detail::for_thousands);
    if (!run.context.time)
      throw InputError(
          fmt::format("{}: history needs a date such as 2026-03-01T02:00:00+01:00, not '{:.40}'",
                      run.source, run.context.date));
    // The other program of an --assay_against is no step of this one's history.
    if (run.context.pair.empty() ||
        std::filesystem::path(run.source).parent_path().filename() != "baseline")
      runs.push_back(std::move(run));
  });
  if (runs.empty())
    throw InputError(command.unreadable.empty() ? "there are only baselines of --assay_against"
                                                : command.unreadable.front());
  const Rules rules = command.rules();
  std::vector<Timeline> timelines = timelines_of(runs);
  Verdict verdict = judge_history(timelines, rules);
  command.add_unreadable(verdict);
  const Node& newest =
      *std::ranges::max_element(runs, {}, [](const Node& run) { return run.context.time; });
  const std::vector<std::string> empty_nights = found.nights_after(newest.source);
  for (const std::string& folder : empty_nights)
    verdict.findings.push_back(
        {Reason::absent_night, Subject::file, folder, 0, 0, newest.context.date});
  return command.publish(
      history_report(verdict, rules, timelines),
      [&] { return history_charts(verdict, rules, timelines); }, out);
}

}  // namespace assay::report
