#include <algorithm>
#include <exception>
#include <iostream>

#include "families/families.hpp"
#include "harness/kokkos_session.hpp"
#include "harness/suite.hpp"

namespace {

using namespace assay::perf;

int run(Options options) {
  int argc = static_cast<int>(options.kokkos_arguments.size());
  const bool wants_help = std::ranges::count(options.kokkos_arguments, "--kokkos-help") > 0;
  std::vector<char*> argv = as_argv(options.kokkos_arguments);
  const KokkosSession kokkos("assay_perf_tests", argc, argv.data());
  if (wants_help) return assay::report::exit_ok;
  if (argc > 1) throw UsageError("unknown flag '" + std::string(argv[1]) + "'; see --kokkos-help");

  Machine machine = describe_machine();
  Sizes sizes(options, machine);
  Rows rows;
  for (const auto add_family : {add_stream_rows, add_scan_rows, add_atomic_rows, add_migrate_rows,
                                add_reduce_rows, add_view_rows, add_slots_rows}) {
    add_family(rows, sizes);
  }
  std::ranges::copy(sizes.warnings(), std::back_inserter(machine.warnings));
  return run_suite(options, std::move(machine), std::move(rows));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const auto options = parse_options(argc, argv);
    return options ? run(*options) : assay::report::exit_ok;
  } catch (const std::exception& error) {
    std::cerr << "assay_perf_tests: " << error.what() << '\n';
    return assay::report::exit_usage;
  }
}
