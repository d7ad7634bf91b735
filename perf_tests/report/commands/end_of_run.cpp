#include "commands/end_of_run.hpp"

#include "assay/format/escape.hpp"
#include "judge/one_node.hpp"
#include "present/reports.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

/// The messages of floors start with the report's name for the flag, --require.
template <class Function>
auto with_the_flag_renamed(const Function& function) {
  try {
    return function();
  } catch (const InputError& error) {
    throw InputError(std::string(error.what()).replace(0, 2, "--assay_"));
  }
}

}  // namespace

int print_verdict(const Results& results, std::ostream& out) {
  RowTable rows;
  const Node node = rows.condense(results);
  const Criteria criteria;
  const Rules rules(rows, criteria);
  const Verdict verdict = judge_alone(node, rules);
  write_terminal(show_report(verdict, rules, &results), out);
  return verdict.status();
}

int print_comparison(const Results& baseline, const Results& result, std::ostream& out) {
  RowTable rows;
  const Node before = rows.condense(baseline);
  const Node after = rows.condense(result);
  const Criteria criteria;
  const Rules rules(rows, criteria);
  const Verdict verdict = judge_against(before, after, rules);
  write_terminal(compare_report(verdict, rules, before), out);
  return verdict.status();
}

int print_health(const Results& results, const std::vector<std::string>& floors,
                 std::ostream& out) {
  return with_the_flag_renamed([&] {
    RowTable rows;
    const Node node = rows.condense(results);
    const Criteria criteria{.floors = {floors.begin(), floors.end()}};
    const Rules rules(rows, criteria);
    const Verdict verdict = judge_health(node, rules);
    out << format::printable(health_line(verdict, rules)) << '\n';
    return verdict.status();
  });
}

void require_readable_floors(const std::vector<std::string>& floors) {
  with_the_flag_renamed([&] { return std::vector<Floor>(floors.begin(), floors.end()); });
}

}  // namespace assay::report
