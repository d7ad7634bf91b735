#include "commands/report_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "assay/format/named_file.hpp"
#include "input/text_file.hpp"
#include "model/text.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

namespace fs = std::filesystem;

using Write = std::function<void(std::ostream&)>;

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return !a.empty() && !b.empty() &&
         (fs::equivalent(a, b, absent) ||
          fs::absolute(a).lexically_normal() == fs::absolute(b).lexically_normal());
}

/// Other programs write to these too, so they are only ever added to.
bool is_shared(const fs::path& file) {
  const char* const step_summary = std::getenv("GITHUB_STEP_SUMMARY");
  const std::string name = file.lexically_normal().string();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/") || (step_summary != nullptr && same_file(file, step_summary));
}

bool is_own_plain_file(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) && !is_shared(file);
}

/// No report starts as JSON does, and none has a zero byte, as a compressed file or an archive has.
bool may_hold_a_result(const fs::path& file) {
  if (!is_own_plain_file(file)) return false;
  std::string start(512, ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
  return trimmed(start).starts_with('{') || start.find('\0') != std::string::npos;
}

std::vector<const std::string*> outputs_of(const Request& request) {
  std::vector outputs{&request.html,       &request.markdown,     &request.junit,      &request.csv,
                      &request.prometheus, &request.failed_hosts, &request.rerun_hosts};
  std::erase_if(outputs, [](const std::string* path) { return path->empty(); });
  return outputs;
}

/// Why writing to `output` would cost the user a file; empty if it would not.
std::string_view danger_of(const std::string& output, const Request& request) {
  // As in "fleet --html *.json", where the first result takes the report's place.
  if (fs::path(output).extension() == ".json") return "a .json file is a result, not a report";
  std::vector<std::string> inputs = request.inputs;
  inputs.insert(inputs.end(), request.expect.begin(), request.expect.end());
  inputs.insert(inputs.end(), request.settings.begin(), request.settings.end());
  inputs.push_back(request.baseline);
  for (const std::string& input : inputs) {
    if (same_file(output, input)) return "it is an input";
  }
  return may_hold_a_result(output) ? "it holds JSON or is compressed, so is a result, not a report"
                                   : "";
}

[[noreturn]] void refuse_to_go_on(const fs::path& file, std::string_view cause) {
  throw InputError(fmt::format("cannot write {}: {}", file.string(), cause));
}

/// Unlike a NamedFile, it needs no leave to write in the folder, and no copy of the text in memory.
void write_in_place(const fs::path& path, const Write& write) {
  std::ofstream file(path, std::ios::binary | (is_shared(path) ? std::ios::app : std::ios::trunc));
  if (file) write(file);
  if (file) file.close();
  if (file) return;
  const std::string cause = std::generic_category().message(errno);
  std::error_code ignored;
  if (is_own_plain_file(path)) fs::resize_file(path, 0, ignored);  // Its first half may say PASS.
  refuse_to_go_on(path, cause);
}

/// For a file that a monitor may read at any moment.
void write_at_once(const fs::path& path, const Write& write) {
  std::ostringstream text;
  text.exceptions(std::ios::badbit);  // It would otherwise end in silence where memory does.
  write(text);
  format::NamedFile(path).write(text.view());
}

/// `output` is a member of `request`.
void write_output(const std::string& output, const Request& request, const Report& report,
                  const std::function<std::string()>& charts) {
  const Write write = [&](std::ostream& file) {
    if (&output == &request.html) write_html(report, charts(), file);
    if (&output == &request.markdown)
      write_markdown(report, is_shared(output) ? file << '\n' : file);
    if (&output == &request.junit) write_junit(report, file);
    if (&output == &request.csv) write_csv(report, file);
    if (&output == &request.prometheus) write_prometheus(report, file);
    if (&output == &request.failed_hosts) write_hosts(report.verdict->failed_hosts(), file);
    if (&output == &request.rerun_hosts) write_hosts(report.verdict->rerun_hosts(), file);
  };
  if (&output == &request.prometheus) {
    write_at_once(output, write);
  } else {
    write_in_place(output, write);
  }
}

bool lists_hosts(const std::string& output, const Request& request) {
  return &output == &request.failed_hosts || &output == &request.rerun_hosts;
}

void clear_output(const std::string& output, const Request& request) {
  if (!is_own_plain_file(output)) return;
  std::error_code error;
  if (!lists_hosts(output, request) || !fs::remove(output, error))
    fs::resize_file(output, 0, error);
  if (error) refuse_to_go_on(output, error.message());
}

}  // namespace

void prepare_report_files(const Request& request) {
  const std::vector<const std::string*> outputs = outputs_of(request);
  for (const std::string* output : outputs) {
    std::string_view cause = danger_of(*output, request);
    if (!fs::is_directory(fs::absolute(*output).parent_path())) cause = "its folder does not exist";
    for (const std::string* other : outputs) {
      if (other != output && same_file(*output, *other)) cause = "it is another report";
    }
    if (!cause.empty()) throw InputError(fmt::format("will not write {}: {}", *output, cause));
  }
  for (const std::string* output : outputs) clear_output(*output, request);
}

void write_report_files(const Request& request, const Report& report,
                        const std::function<std::string()>& charts) {
  for (const std::string* output : outputs_of(request))
    write_output(*output, request, report, charts);
}

void write_error_reports(const Request& request, const std::string& error) noexcept {
  Report report;
  report.title = "Assay: no verdict";
  report.clauses = {error};
  report.checks.push_back({"assay", "assay_report", Outcome::error, error});
  for (const std::string* output : outputs_of(request)) {
    try {
      if (!danger_of(*output, request).empty()) continue;
      clear_output(*output, request);
      if (!lists_hosts(*output, request)) write_output(*output, request, report, [] { return ""; });
    } catch (const std::exception&) {
      continue;  // The caller prints the first error, and the other files may yet be written.
    }
  }
}

}  // namespace assay::report
