#include "present/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace assay::report {
namespace {

using Steps = std::span<const std::string_view>;

constexpr std::array<std::string_view, 6> byte_steps{"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"};
constexpr std::array<std::string_view, 5> item_steps{"/s", "k/s", "M/s", "G/s", "T/s"};
constexpr std::array<std::string_view, 6> flop_steps{"FLOP/s",  "kFLOP/s", "MFLOP/s",
                                                     "GFLOP/s", "TFLOP/s", "PFLOP/s"};
constexpr std::array<std::string_view, 4> time_steps{"ns", "us", "ms", "s"};

std::string in_three_digits(double value, Steps steps) {
  // From 999.5 on, rounding would print a fourth digit.
  while (value >= 999.5 && steps.size() > 1) {
    value /= 1000;
    steps = steps.subspan(1);
  }
  if (value < 0.9995 || value >= 99.95) return fmt::format("{:.3g} {}", value, steps.front());
  return fmt::format("{:.{}f} {}", value, value < 9.995 ? 2 : 1, steps.front());
}

}  // namespace

std::string format_rate(double per_second, Unit unit) {
  if (!std::isfinite(per_second)) return fmt::format("{}", per_second);
  if (unit == Unit::iterations) return in_three_digits(1e9 / per_second, time_steps);
  if (unit == Unit::flops) return in_three_digits(per_second, flop_steps);
  return in_three_digits(per_second, unit == Unit::bytes ? Steps(byte_steps) : Steps(item_steps));
}

std::string format_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.3g} s", seconds);
  return seconds < 7200 ? fmt::format("{:.3g} min", seconds / 60)
                        : fmt::format("{:.3g} h", seconds / 3600);
}

std::string format_share(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

std::string format_spread(double fraction) { return fmt::format("{:.1f}%", 100 * fraction); }

std::string format_change(double fraction) { return fmt::format("{:+.1f}%", 100 * fraction); }

std::string format_ratio(double times) {
  if (times < 0.01) return fmt::format("{:.1g}x", times);
  return fmt::format("{:.{}f}x", times, times < 9.995 ? 2 : 0);
}

std::string format_size(std::uint64_t size) {
  std::string digits = std::to_string(size);
  const bool power_of_ten = digits.front() == '1' && digits.find_last_not_of('0') == 0;
  return power_of_ten && size >= 1000 ? fmt::format("1e{}", digits.size() - 1) : digits;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string as_sentence(std::string text) {
  if (text.empty()) return text;
  // A first word such as parallel_for is a name, and keeps its spelling.
  const std::size_t word_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (word_end > 0 && (word_end == std::string::npos || text[word_end] == ' ')) {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text.ends_with('.') ? text : text + '.';
}

std::string name_some(const std::set<std::string>& names) {
  constexpr std::size_t most_named = 3;
  if (names.size() <= most_named) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more",
                     fmt::join(names.begin(), std::next(names.begin(), most_named), ", "),
                     names.size() - most_named);
}

}  // namespace assay::report
