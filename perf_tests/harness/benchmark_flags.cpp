#include "harness/benchmark_flags.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "harness/output/runs.hpp"

namespace assay::bench {
namespace {

/// "0.5" and "0.5s" both work with every version, and "10x" where the version has it.
std::string min_time(const Options& options) {
  // Dozens of passes over memory on a GPU; on a host, one takes longer.
  const std::string text =
      options.benchmark_flag("min_time").value_or(options.quick ? "0.0001" : "0.015");
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const std::string_view unit = end;
  if (end != text.c_str() && std::isfinite(number * 1e9) && number >= 0) {
    if (unit.empty() || unit == "s") {
      // It has no decimal point, because Google Benchmark reads it later, in the program's locale.
      return fmt::format("{:.0f}e-9{}", number * 1e9, is_benchmark_1_7<> ? "" : "s");
    }
    if (unit == "x" && !is_benchmark_1_7<> && number >= 1 && number == std::floor(number)) {
      return fmt::format("{:.0f}x", number);
    }
  }
  throw UsageError(fmt::format("--benchmark_min_time takes seconds, such as 0.5{}, not '{}'",
                               is_benchmark_1_7<> ? "" : ", or iterations, such as 10x", text));
}

std::string repetitions(const Options& options, int usual) {
  std::string text =
      options.benchmark_flag("repetitions").value_or(options.quick ? "1" : std::to_string(usual));
  char* end = nullptr;
  if (std::strtol(text.c_str(), &end, 10) < 1 || *end != 0) {
    throw UsageError(
        fmt::format("--benchmark_repetitions takes a whole number from 1 up, not '{}'", text));
  }
  return text;
}

/// Google Benchmark calls this for a bad value, and would then exit with 0.
void refuse_value() {
  throw UsageError(
      "--benchmark_format and --benchmark_out_format take console, json or csv; "
      "--benchmark_time_unit takes ns, us, ms or s; --benchmark_color takes auto, true or false");
}

}  // namespace

// The flag is read as Google Benchmark reads it: on, unless it says otherwise.
bool is_on(const Options& options, std::string_view name) {
  const std::string bare = fmt::format("--benchmark_{}", name);
  if (std::ranges::count(options.benchmark_arguments, bare) > 0) return true;
  std::string value = options.benchmark_flag(name).value_or("no");
  for (char& letter : value) letter = static_cast<char>(std::tolower(letter));
  return std::ranges::count(std::array{"0", "f", "n", "false", "no", "off"}, value) == 0;
}

void initialize_benchmark(const Options& options, int usual_repetitions) {
  // Google Benchmark keeps a pointer to the program's name.
  static std::vector<std::string> arguments;
  arguments = options.benchmark_arguments;
  std::erase_if(arguments,
                [](const std::string& flag) { return flag.starts_with("--benchmark_min_time="); });
  arguments.push_back("--benchmark_min_time=" + min_time(options));
  arguments.push_back("--benchmark_repetitions=" + repetitions(options, usual_repetitions));
  // Google Benchmark would empty the user's file at once, so Outputs writes that. But it takes a
  // file reporter, which alone gets the repetitions that the display leaves out, only with a file.
  arguments.emplace_back("--benchmark_out=/dev/null");

  int argc = static_cast<int>(arguments.size());
  std::vector<char*> argv = as_argv(arguments);
  benchmark::Initialize(&argc, argv.data(), refuse_value);
  if (argc > 1) {
    throw UsageError(fmt::format("unknown flag or bad value '{}'; see --help", argv[1]));
  }
}

}  // namespace assay::bench
