#include "assay/bench/run.hpp"

#include <algorithm>
#include <exception>
#include <iostream>

#include "harness/families.hpp"
#include "harness/run_rows.hpp"

namespace assay::bench {
namespace {

int run_with(Options options) {
  int argc = static_cast<int>(options.kokkos_arguments.size());
  const bool wants_help = std::ranges::count(options.kokkos_arguments, "--kokkos-help") > 0;
  std::vector<char*> argv = as_argv(options.kokkos_arguments);
  RunningKokkos kokkos = start_kokkos(options.program.c_str(), argc, argv.data());
  if (wants_help) return format::exit_ok;
  if (argc > 1) throw UsageError("unknown flag '" + std::string(argv[1]) + "'; see --kokkos-help");

  Sizes sizes(options, kokkos.machine);
  Rows rows = rows_of_all_families(sizes);
  std::ranges::copy(sizes.warnings(), std::back_inserter(kokkos.machine.warnings));
  return run_rows(options, std::move(kokkos.machine), std::move(rows));
}

}  // namespace

int run(int argc, char** argv) {
  try {
    const auto options = parse_options(argc, argv);
    return options ? run_with(*options) : format::exit_ok;
  } catch (const std::exception& error) {
    std::cerr << program_name(argv) << ": " << error.what() << '\n';
    return format::exit_usage;
  }
}

}  // namespace assay::bench
