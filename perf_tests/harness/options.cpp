#include "harness/options.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "generated/assay_version.hpp"
#include "harness/benchmark_flags.hpp"

namespace assay::bench {
namespace {

constexpr const char* help_footer = R"(Rows are named family/operation/variant/type/size.

Google Benchmark's flags apply, among them:
  --benchmark_filter=REGEX    --benchmark_list_tests    --benchmark_out=FILE
  --benchmark_repetitions=N   --benchmark_min_time=SECONDS
So do Kokkos's, such as --kokkos-num-threads=N and --kokkos-device-id=N; see --kokkos-help.

Examples:
  {0} --assay_quick
  {0} --benchmark_filter='stream/triad/.*/double' --assay_size=1e9
  {0} --assay_against=old/bin/{0} --benchmark_filter=stream
  {0} --assay_health --assay_require='stream/*=85%'
  {0} --assay_soak=30m --benchmark_out=soak.json
  srun --ntasks-per-node=4 {0} --assay_out_dir=results

{1})";

Index parse_size(const std::string& text) {
  char* end = nullptr;
  const double size = std::strtod(text.c_str(), &end);
  if (*end != 0 || !(size >= 1) || size != std::floor(size)) {
    throw UsageError(fmt::format(
        "--assay_size takes a whole number of elements from 1 up, such as 1000 or 1e8, not '{}'",
        text));
  }
  if (size >= 0x1p63) {
    throw UsageError(fmt::format("--assay_size={} does not fit in any memory", text));
  }
  return static_cast<Index>(size);
}

double parse_duration(const std::string& text) {
  constexpr double thirty_days = 30 * 86400;
  static const std::map<std::string, double> units{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const double seconds = units.contains(end) ? number * units.at(end) : 0;
  if (seconds > 0 && seconds <= thirty_days) return seconds;
  throw UsageError(fmt::format(
      "--assay_soak takes a time with its unit, up to 30d, such as 90s, 30m or 12h, not '{}'",
      text));
}

void add_dry_run_flags(CLI::App& app, Options& options) {
  CLI::Option* const dry_run = app.add_flag("--assay_dry_run", options.dry_run,
                                            "Check the flags and these files, and run nothing")
                                   ->excludes("--assay_health", "--assay_against");
  app.add_option("--assay_settings", options.settings, "Floors and tolerances for assay_report")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->needs(dry_run);
  app.add_option("--assay_baseline", options.baseline, "A baseline for assay_report")
      ->type_name("FILE")
      ->needs(dry_run);
}

void add_health_flags(CLI::App& app, Options& options) {
  CLI::Option* const health =
      app.add_flag("--assay_health", options.health,
                   "A check of at most 10 s with one line of output, for a prolog or NHC")
          ->excludes("--assay_quick", "--assay_sweep", "--assay_all");
  app.add_option("--assay_require", options.floors,
                 "Its floor for the matching rows, such as 'stream/*=85%' or '*=200GB/s'")
      ->type_name("PATTERN=LIMIT")
      ->allow_extra_args(false)
      ->needs(health);
  app.add_option("--assay_time_limit", options.health_seconds, "When it gives up, and fails")
      ->type_name("SECONDS")
      ->capture_default_str()
      ->needs(health);
}

/// These come before the user's flags, which therefore win.
void add_health_defaults(Options& options) {
  options.kokkos_arguments.emplace_back("--kokkos-disable-warnings");
  options.benchmark_arguments.emplace_back("--benchmark_filter=^stream/triad/tuned/double/");
}

}  // namespace

std::optional<std::string> Options::benchmark_flag(std::string_view name) const {
  const std::string flag = fmt::format("--benchmark_{}=", name);
  const auto last = std::find_if(benchmark_arguments.rbegin(), benchmark_arguments.rend(),
                                 [&](const std::string& given) { return given.starts_with(flag); });
  if (last != benchmark_arguments.rend()) return last->substr(flag.size());
  std::string variable = fmt::format("benchmark_{}", name);
  for (char& letter : variable) letter = static_cast<char>(std::toupper(letter));
  if (const char* value = std::getenv(variable.c_str())) return value;
  return std::nullopt;
}

bool Options::measures_nothing() const {
  return dry_run || is_on(*this, "list_tests") ||
         std::ranges::count(kokkos_arguments, "--kokkos-help") > 0;
}

std::string program_name(const char* const* argv) {
  return std::filesystem::path(argv[0]).filename();
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  options.program = program_name(argv);
  std::string size;
  CLI::App app("Measures how close Kokkos runs to the hardware's limit, and checks every result.",
               options.program);
  app.allow_extras();
  app.set_version_flag("--version", options.program + " " ASSAY_VERSION);
  const auto* size_option =
      app.add_option("--assay_size", size, "Elements in each array, such as 1e8")->type_name("N");
  app.add_flag("--assay_quick", options.quick, "Every row once, small: checks results, not speed");
  app.add_flag("--assay_sweep", options.sweep,
               "Rows that measure main memory, at each power of ten from 1000 up");
  app.add_flag("--assay_all", options.all, "Also the rows that the default run leaves out");
  const auto* out_dir_option =
      app.add_option("--assay_out_dir", options.out_dir, "Write DIR/<host>-<rank>.json")
          ->type_name("DIR");
  add_health_flags(app, options);
  const auto* against_option =
      app.add_option("--assay_against", options.against,
                     "Time each row in turns with another build's, and compare the two")
          ->type_name("PROGRAM")
          ->excludes("--assay_health");
  app.add_option_function<std::string>(
         "--assay_soak",
         [&](const std::string& text) { options.soak_seconds = parse_duration(text); },
         "Full load for so long, such as 30m, with every pass checked; or the rows of a filter")
      ->type_name("DURATION")
      ->excludes("--assay_health", "--assay_against", "--assay_quick", "--assay_sweep",
                 "--assay_all");
  add_dry_run_flags(app, options);
  app.add_option("--assay_serve", options.socket)->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    // As CLI11's footer, its lines would be filled anew.
    fmt::print("{}{}\n", app.help(),
               fmt::format(help_footer, options.program, format::exit_status_help));
    return std::nullopt;
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (size_option->count() > 0) options.size = parse_size(size);
  if (out_dir_option->count() > 0 && options.out_dir.empty()) {
    throw UsageError("--assay_out_dir needs a folder's name");
  }
  if (against_option->count() > 0 && options.against.empty()) {
    throw UsageError("--assay_against needs a program's name");
  }
  if (options.is_baseline() && !options.out_dir.empty()) options.out_dir += "/baseline";
  if (!(options.health_seconds > 0 && options.health_seconds <= 86400)) {
    throw UsageError(
        fmt::format("--assay_time_limit takes seconds, above 0 and up to a day, not {}",
                    options.health_seconds));
  }

  options.all_arguments.assign(argv, argv + argc);
  options.kokkos_arguments = options.benchmark_arguments = {argv[0]};
  if (options.health) add_health_defaults(options);
  for (const std::string& extra : app.remaining()) {
    (extra.starts_with("--kokkos-") ? options.kokkos_arguments : options.benchmark_arguments)
        .push_back(extra);
  }
  return options;
}

std::vector<char*> as_argv(std::vector<std::string>& arguments) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  return argv;
}

}  // namespace assay::bench
