#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/bench/row.hpp"
#include "assay/format/exit_status.hpp"

namespace assay::bench {

using format::UsageError;

struct Options {
  std::string program;
  std::optional<Index> size;
  bool quick = false;
  bool sweep = false;
  bool all = false;
  std::string out_dir;
  /// The other program of --assay_against.
  std::string against;
  /// In each of the two processes that it starts: where their parent's requests come from.
  std::optional<int> socket;
  bool health = false;
  /// Each is PATTERN=LIMIT.
  std::vector<std::string> floors;
  /// That leaves the system a second, of ten, to start and end the process.
  double health_seconds = 9;

  std::optional<double> soak_seconds;
  bool dry_run = false;
  /// The files that a dry run checks.
  std::vector<std::string> settings;
  std::string baseline;

  /// As they were given, with the program's name.
  std::vector<std::string> all_arguments;
  /// The program's name and the flags that are Kokkos's.
  std::vector<std::string> kokkos_arguments;
  /// The program's name and all other flags, which are Google Benchmark's or nobody's.
  std::vector<std::string> benchmark_arguments;

  /// Whether another program's --assay_against has started this one.
  [[nodiscard]] bool is_baseline() const { return socket && !against.empty(); }

  /// Whether it only prints a list, Kokkos's help or what a dry run finds.
  [[nodiscard]] bool measures_nothing() const;

  /// What Google Benchmark will take for --benchmark_`name`, from a flag or the environment.
  [[nodiscard]] std::optional<std::string> benchmark_flag(std::string_view name) const;
};

/// The name by which the program was started, without its folder.
std::string program_name(const char* const* argv);

/// Returns nothing after answering --help or --version.
std::optional<Options> parse_options(int argc, const char* const* argv);

/// Pointers to `arguments` in the form of main's argv.
std::vector<char*> as_argv(std::vector<std::string>& arguments);

}  // namespace assay::bench
