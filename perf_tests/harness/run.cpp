#include "assay/bench/run.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <exception>
#include <iostream>
#include <optional>

#include "assay/bench/family.hpp"
#include "assay/format/draft.hpp"
#include "commands/end_of_run.hpp"
#include "harness/against/against.hpp"
#include "harness/classic_locale.hpp"
#include "harness/deadline.hpp"
#include "harness/families.hpp"
#include "harness/run_rows.hpp"

namespace assay::bench {
namespace {

int run_with(Options options) {
  std::optional<Deadline> deadline;  // It covers starting and ending Kokkos too.
  if (options.health) deadline.emplace(options.health_seconds);
  report::require_readable_floors(options.floors);
  std::optional<Channel> parent;
  if (options.socket) parent.emplace(*options.socket).send(greeting);
  Outputs outputs(options);
  int argc = static_cast<int>(options.kokkos_arguments.size());
  const bool wants_help = std::ranges::count(options.kokkos_arguments, "--kokkos-help") > 0;
  std::vector<char*> argv = as_argv(options.kokkos_arguments);
  RunningKokkos kokkos =
      in_classic_locale([&] { return start_kokkos(options.program.c_str(), argc, argv.data()); });
  if (wants_help) return format::exit_ok;
  if (argc > 1) throw UsageError("unknown flag '" + std::string(argv[1]) + "'; see --kokkos-help");

  Sizes sizes(options, kokkos.machine);
  const bool soaks_the_load =
      options.soak_seconds && options.benchmark_flag("filter").value_or("").empty();
  Rows rows = soaks_the_load ? Rows() : rows_of_all_families(sizes);
  if (Family soak("soak", sizes, rows); soaks_the_load) add_soak_load(soak);
  std::ranges::copy(sizes.warnings(), std::back_inserter(kokkos.machine.warnings));
  return run_rows(options, outputs, std::move(kokkos.machine), std::move(rows),
                  deadline ? &*deadline : nullptr, parent ? &*parent : nullptr);
}

void require_all_output_written() {
  if (std::cout.flush()) return;
  // The stream has not kept the cause, so one more write must bring it back.
  std::cout.clear();
  const bool works_again = std::cout.put('\n').flush().good();
  const int cause = works_again ? EIO : errno;
  format::cannot_write("the standard output", cause);
}

/// Ends with a status whatever `work` throws.
int guarded(char** argv, const std::function<int()>& work) {
  int status = format::exit_ok;
  try {
    status = work();
    require_all_output_written();
    return status;
  } catch (const std::exception& error) {
    std::cerr << program_name(argv) << ": " << error.what() << '\n';
    return format::graver(status, format::exit_usage);
  }
}

}  // namespace

int run(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write beyond `ulimit -f` then fails, as on a full disk.
  return guarded(argv, [&] {
    const auto options = in_classic_locale([&] { return parse_options(argc, argv); });
    if (!options) return format::exit_ok;
    if (options->against.empty() || options->socket) return run_with(*options);
    return run_against(
        *options, [&](const Options& own) { return guarded(argv, [&] { return run_with(own); }); });
  });
}

}  // namespace assay::bench
