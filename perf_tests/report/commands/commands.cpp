#include "commands/commands.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>

#include "input/load_fleet.hpp"
#include "input/read_results.hpp"
#include "judge/compare.hpp"
#include "judge/fleet/fleet_report.hpp"
#include "judge/show.hpp"
#include "render/charts/charts.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent) ||
         fs::absolute(a).lexically_normal() == fs::absolute(b).lexically_normal();
}

// Before any reading, so that a mistake shows at once and costs no file.
void check_outputs(const Request& request, std::vector<fs::path> taken) {
  for (const fs::path output : {request.html, request.markdown, request.junit}) {
    if (output.empty()) continue;
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("will not write {}: {}", output.string(), cause));
    };
    // As in "fleet --html *.json", where the first result takes the report's place.
    if (output.extension() == ".json") refuse("a .json file is a result, not a report");
    if (!fs::is_directory(fs::absolute(output).parent_path())) refuse("its folder does not exist");
    for (const fs::path& other : taken) {
      if (!other.empty() && same_file(output, other)) refuse("it is an input or another report");
    }
    taken.push_back(output);
  }
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  if (path.empty()) return;
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  if (file) file.close();
  if (!file) {
    throw InputError(
        fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
  }
}

int publish(const Report& report, const std::function<std::string()>& charts,
            const Request& request, std::ostream& out) {
  // The files come first, because a reader such as `head` ends the program by closing the pipe.
  write_file(request.html, [&](std::ostream& file) { write_html(report, charts(), file); });
  write_file(request.markdown, [&](std::ostream& file) { write_markdown(report, file); });
  write_file(request.junit, [&](std::ostream& file) { write_junit(report, file); });
  write_terminal(report, out);
  return report.status;
}

}  // namespace

int run_show(const Request& request, std::ostream& out) {
  check_outputs(request, {request.inputs.at(0)});
  const Results results = read_results(request.inputs.at(0));
  return publish(show_report(results), [&] { return run_charts(results); }, request, out);
}

int show(const Results& results, std::ostream& out) {
  const Report report = show_report(results);
  write_terminal(report, out);
  return report.status;
}

int run_compare(const Request& request, std::ostream& out) {
  const Tolerances tolerances(request.tolerances);
  check_outputs(request, {request.inputs.at(0), request.inputs.at(1)});
  const Results baseline = read_results(request.inputs.at(0));
  const Results result = read_results(request.inputs.at(1));
  const auto charts = [&] {
    return change_chart(row_changes(baseline, result, tolerances)) + run_charts(result);
  };
  return publish(compare_report(baseline, result, tolerances), charts, request, out);
}

int run_fleet(const Request& request, std::ostream& out) {
  const Tolerances tolerances(request.tolerances);
  const std::vector<fs::path> files = find_result_files(request.inputs);
  check_outputs(request, files);
  const Fleet fleet = load_fleet(files);
  const std::vector<GroupVerdict> groups = judge_fleet(fleet, tolerances);
  const auto charts = [&] { return heat_maps(groups); };
  return publish(fleet_report(groups, fleet.unreadable, tolerances), charts, request, out);
}

}  // namespace assay::report
