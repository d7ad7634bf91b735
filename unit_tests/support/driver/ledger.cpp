#include "support/driver/ledger.hpp"

#include <algorithm>
#include <sstream>

#include "assay/format/exit_status.hpp"

namespace assay::test {

const std::vector<std::string>& areas() {
  static const std::vector<std::string> names{
      "Defects", "Range",  "MDRange",   "Team",        "Reduce", "Scan",     "View",
      "Atomic",  "Random", "Algorithm", "Container",   "Math",   "Instance", "Graph",
      "Memory",  "Tools",  "Startup",   "SharedSpace", "Assay"};
  return names;
}

TestRun::TestRun(const std::string& full_name, std::string source_file, int source_line)
    : TestRecord{full_name, areas().back()}, file(std::move(source_file)), line(source_line) {
  const auto own = std::ranges::find_if(
      areas(), [&](const std::string& one) { return name.starts_with("Kokkos" + one); });
  if (own != areas().end()) area = *own;
}

std::string TestRun::backend() const {
  for (const char* candidate : {"Cuda", "HIP", "SYCL", "OpenMP", "Threads", "Serial"}) {
    if (suite().find(std::string("/") + candidate) != std::string::npos) return candidate;
  }
  return "";
}

void Ledger::expect_new_process() {
  has_plan = is_done = is_in_program = is_spoiled_by_program = false;
  running.reset();
}

void Ledger::apply(const Event& event) {
  const std::string& kind = event.at(0);
  if (kind == event_kind::context) {
    context[event.at(1)] = event.at(2);
  } else if (kind == event_kind::planned) {
    waiting.assign(event.begin() + 1, event.end());
    tests_planned = waiting.size();
    has_plan = true;
    on_change();
  } else if (kind == event_kind::started) {
    running = TestRun{event.at(1), event.at(2), std::stoi(event.at(3))};
    on_change();
  } else if (kind == event_kind::finished) {
    finish(format::test_status_named(event.at(1)).value(), std::stod(event.at(2)) / 1000,
           event.at(3), "Run.OutsideOfTests", event.at(4));
  } else if (kind == event_kind::program_started) {
    const Examination fresh{event.at(1), event.at(2), std::stoi(event.at(3))};
    examination = &examinations.try_emplace({fresh.id, fresh.backend}, fresh).first->second;
    is_in_program = true;
  } else if (kind == event_kind::program_ended) {
    examination->runs.push_back(
        {static_cast<ProgramRun::Outcome>(std::stoi(event.at(1))), event.at(2)});
    is_in_program = false;
    is_spoiled_by_program = !event.at(3).empty();
  } else if (kind == event_kind::misused) {
    if (!usage_error) usage_error = event.at(1);
  } else if (kind == event_kind::done) {
    is_done = true;
  }
}

void Ledger::finish(TestStatus how, double seconds, const std::string& message,
                    const char* otherwise_named, const std::string& defects) {
  TestRun test = running.value_or(TestRun{otherwise_named});
  running.reset();
  test.status = how;
  test.seconds = seconds;
  test.message = message;
  std::istringstream ids(defects);
  for (std::string id; std::getline(ids, id, ',');) test.defects.push_back(id);
  std::erase(waiting, test.name);
  tests.push_back(std::move(test));
  on_change();
}

BackendsByDefect Ledger::defects_with(std::initializer_list<Standing> standings) const {
  BackendsByDefect found;
  for (const auto& [key, examined] : examinations) {
    if (std::ranges::count(standings, examined.standing()) > 0)
      found[examined.id].push_back(examined.backend);
  }
  return found;
}

format::TestTally Ledger::tally() const {
  format::TestTally all;
  for (const TestRun& test : tests) all.add(test.status);
  return all;
}

int Ledger::exit_status() const {
  if (tally().wrong() > 0) return format::exit_wrong;
  if (usage_error) return format::exit_usage;
  if (incomplete) return format::exit_slower;
  return tally().is_mostly_skipped() ? format::exit_unsure : format::exit_ok;
}

}  // namespace assay::test
