#include "assay/bench/run.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <exception>
#include <iostream>
#include <optional>

#include "assay/format/draft.hpp"
#include "harness/classic_locale.hpp"
#include "harness/families.hpp"
#include "harness/health/deadline.hpp"
#include "harness/run_rows.hpp"

namespace assay::bench {
namespace {

int run_with(Options options) {
  std::optional<Deadline> deadline;  // It covers starting and ending Kokkos too.
  if (options.health) deadline.emplace(options.health_seconds);
  int argc = static_cast<int>(options.kokkos_arguments.size());
  const bool wants_help = std::ranges::count(options.kokkos_arguments, "--kokkos-help") > 0;
  std::vector<char*> argv = as_argv(options.kokkos_arguments);
  RunningKokkos kokkos =
      in_classic_locale([&] { return start_kokkos(options.program.c_str(), argc, argv.data()); });
  if (wants_help) return format::exit_ok;
  if (argc > 1) throw UsageError("unknown flag '" + std::string(argv[1]) + "'; see --kokkos-help");

  Sizes sizes(options, kokkos.machine);
  Rows rows = rows_of_all_families(sizes);
  std::ranges::copy(sizes.warnings(), std::back_inserter(kokkos.machine.warnings));
  const int status = run_rows(options, std::move(kokkos.machine), std::move(rows));
  if (deadline) deadline->settle(status);
  return status;
}

void require_all_output_written() {
  if (std::cout.flush()) return;
  // The stream has not kept the cause, so one more write must bring it back.
  std::cout.clear();
  const bool works_again = std::cout.put('\n').flush().good();
  const int cause = works_again ? EIO : errno;
  format::cannot_write("the standard output", cause);
}

}  // namespace

int run(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write beyond `ulimit -f` then fails, as on a full disk.
  int status = format::exit_ok;
  try {
    const auto options = in_classic_locale([&] { return parse_options(argc, argv); });
    if (options) status = run_with(*options);
    require_all_output_written();
    return status;
  } catch (const std::exception& error) {
    std::cerr << program_name(argv) << ": " << error.what() << '\n';
    return format::graver(status, format::exit_usage);
  }
}

}  // namespace assay::bench
