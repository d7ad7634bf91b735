#include "harness/benchmark_flags.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "harness/output/runs.hpp"

namespace assay::bench {
namespace {

/// Two programs in turns get more of everything: a shared machine is what they are for.
constexpr Pace pace_against{
    .turns = 9, .least_repetitions = 8, .most_repetitions = 40, .spare_share = 1};
constexpr Pace quick_pace{.turn_seconds = 1e-4,
                          .turns = 1,
                          .least_repetitions = 1,
                          .most_repetitions = 1,
                          .spare_share = 0};
/// Over a second of load, which gives a GPU time to throttle.
constexpr Pace health_pace{
    .turn_seconds = 0.35, .least_repetitions = 1, .most_repetitions = 1, .spare_share = 0};

struct Amount {
  double number = -1;
  std::string unit;

  [[nodiscard]] bool is_seconds() const {
    return number >= 0 && number < 1e9 && (unit.empty() || unit == "s");
  }
  [[nodiscard]] bool is_count(std::string_view of) const {
    return number >= 1 && number < 1e15 && number == std::floor(number) && unit == of;
  }
};

Amount amount_in(const std::string& text) {
  Amount amount;
  const char* const end = text.data() + text.size();
  amount.unit.assign(std::from_chars(text.data(), end, amount.number).ptr, end);
  return amount;
}

[[noreturn]] void refuse_amount(std::string_view flag, std::string_view wanted,
                                const std::string& text) {
  throw UsageError(fmt::format("--benchmark_{} takes {}, not '{}'", flag, wanted, text));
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

Pace pace_of(const Options& options) {
  Pace pace = !options.against.empty() || options.socket ? pace_against : Pace();
  if (options.quick || options.health) pace = options.quick ? quick_pace : health_pace;
  if (const auto text = options.benchmark_flag("min_time")) {
    const Amount time = amount_in(*text);
    if (!time.is_seconds() && !time.is_count("x"))
      refuse_amount("min_time", "seconds, such as 0.5, or iterations, such as 10x", *text);
    if (!time.is_seconds() || time.number == 0) pace.turns = 1;
    pace.turn_seconds = time.is_seconds() ? time.number / static_cast<double>(pace.turns) : 0;
    pace.runs_in_a_turn = time.is_seconds() ? 0 : std::llround(time.number);
  }
  if (const auto text = options.benchmark_flag("min_warmup_time")) {
    if (!amount_in(*text).is_seconds())
      refuse_amount("min_warmup_time", "seconds, such as 0.5", *text);
    pace.warm_up_seconds = amount_in(*text).number;
  }
  if (const auto text = options.benchmark_flag("repetitions")) {
    if (!amount_in(*text).is_count(""))
      refuse_amount("repetitions", "a whole number from 1 up", *text);
    pace.least_repetitions = pace.most_repetitions = std::llround(amount_in(*text).number);
  }
  return pace;
}

void initialize_benchmark(const Options& options) {
  if (!options.benchmark_flag("perf_counters").value_or("").empty())
    throw UsageError("--benchmark_perf_counters does not apply: Assay times its rows itself");
  // Google Benchmark keeps a pointer to the program's name.
  static std::vector<std::string> arguments;
  arguments = options.benchmark_arguments;
  std::erase_if(arguments,
                [](const std::string& flag) { return flag.starts_with("--benchmark_min_time="); });
  // Its versions spell a time in different ways, and it would empty the user's file at once.
  const Pace pace = pace_of(options);
  arguments.push_back(fmt::format("--benchmark_min_time={:.0f}e-9{}",
                                  1e9 * pace.turn_seconds * static_cast<double>(pace.turns),
                                  is_benchmark_1_7<> ? "" : "s"));
  arguments.emplace_back("--benchmark_out=");

  int argc = static_cast<int>(arguments.size());
  std::vector<char*> argv = as_argv(arguments);
  benchmark::Initialize(&argc, argv.data(), refuse_value);
  if (argc > 1) {
    throw UsageError(fmt::format("unknown flag or bad value '{}'; see --help", argv[1]));
  }
}

}  // namespace assay::bench
