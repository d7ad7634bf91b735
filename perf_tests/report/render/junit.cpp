#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "assay/format/escape.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

void write_case(const Check& check, std::ostream& out) {
  out << fmt::format(R"(    <testcase classname="{}" name="{}">)",
                     format::escape_markup(check.group), format::escape_markup(check.name));
  const std::string message = format::escape_markup(check.message);
  const std::string first_line =
      format::escape_markup(check.message.substr(0, check.message.find('\n')));
  if (check.outcome == Outcome::skipped) {
    out << fmt::format(R"(<skipped message="{}"/>)", message);
  } else if (check.outcome != Outcome::passed) {
    out << fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                       check.outcome == Outcome::failed ? "failure" : "error", first_line, message);
  } else if (!message.empty()) {
    out << fmt::format("<system-out>{}</system-out>", message);
  }
  out << "</testcase>\n";
}

}  // namespace

void write_junit(const Report& report, std::ostream& out) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(report.checks, outcome, &Check::outcome);
  };
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << fmt::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}">)",
                     format::escape_markup(report.title), report.checks.size(),
                     count(Outcome::failed), count(Outcome::error), count(Outcome::skipped))
      << '\n';
  for (const Check& check : report.checks) write_case(check, out);
  out << "  </testsuite>\n</testsuites>\n";
}

}  // namespace assay::report
