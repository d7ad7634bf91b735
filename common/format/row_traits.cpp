#include "assay/format/row_traits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "assay/format/exit_status.hpp"
#include "assay/format/row_name.hpp"

namespace assay::format {
namespace {

// In the order of the enumerations.
constexpr std::array<std::string_view, 4> role_names{"tuned", "plain", "native", "other"};
constexpr std::array<std::string_view, 4> unit_names{"bytes", "items", "iterations", "flops"};
constexpr std::array<std::string_view, 2> measured_names{"node", "neighbours"};
constexpr std::array<std::string_view, 2> peak_names{"none", "memory"};

/// This trait's value may hold spaces, so it comes last and takes the rest of the label.
constexpr std::string_view spelling_start = "spelling=";
constexpr std::size_t longest_spelling = 200;

template <class Enumeration>
Enumeration parse_choice(std::string_view trait, std::string_view value,
                         std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, value);
  if (found != names.end()) return static_cast<Enumeration>(found - names.begin());
  throw UsageError(
      fmt::format("a row's {} is one of {}, not '{:.40}'", trait, fmt::join(names, ", "), value));
}

template <class Number>
Number parse_number(std::string_view trait, std::string_view value) {
  Number number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error == std::errc() && end == value.data() + value.size()) return number;
  throw UsageError(fmt::format("a row's '{}' is a number, not '{:.40}'", trait, value));
}

double checked_share(std::string_view trait, double share) {
  if (share >= 0 && share < 1) return share;
  throw UsageError(fmt::format("a row's {} is a share from 0 to below 1, not {}", trait, share));
}

double checked_intensity(double intensity) {
  if (intensity == 0 || (intensity >= 1e-6 && intensity <= 1e6)) return intensity;
  throw UsageError(
      fmt::format("a row's flops for each byte are 0 or from 1e-6 to 1e6, not {}", intensity));
}

std::string_view checked_spelling(std::string_view spelling) {
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (spelling.size() <= longest_spelling && std::ranges::none_of(spelling, is_control)) {
    return spelling;
  }
  throw UsageError(
      fmt::format("a row's spelling is one line of at most {} bytes", longest_spelling));
}

void set_trait(RowTraits& traits, std::string_view trait, std::string_view value) {
  const auto point = [&]() -> CurvePoint& {
    return traits.point ? *traits.point : traits.point.emplace();
  };
  if (trait == "role") traits.role = parse_choice<Role>(trait, value, role_names);
  if (trait == "unit") traits.unit = parse_choice<Unit>(trait, value, unit_names);
  const auto share = [&] { return checked_share(trait, parse_number<double>(trait, value)); };
  if (trait == "drift") traits.drift = share();
  if (trait == "healthy_share") traits.healthy_share = share();
  if (trait == "measures") {
    traits.measures_neighbours = parse_choice<bool>(trait, value, measured_names);
  }
  if (trait == "peak") traits.has_peak = parse_choice<bool>(trait, value, peak_names);
  if (trait == "intensity") {
    traits.intensity = checked_intensity(parse_number<double>(trait, value));
  }
  if (trait == "curve") point().curve = value;
  if (trait == "axis") point().axis = value;
  if (trait == "at") point().at = parse_number<std::uint64_t>(trait, value);
}

}  // namespace

std::string_view unit_name(Unit unit) { return unit_names.at(static_cast<std::size_t>(unit)); }

std::string to_label(const RowTraits& traits) {
  std::string label =
      fmt::format("role={} unit={} drift={}", role_names.at(static_cast<std::size_t>(traits.role)),
                  unit_name(traits.unit), checked_share("drift", traits.drift));
  if (traits.measures_neighbours) label += " measures=neighbours";
  if (!traits.has_peak) label += " peak=none";
  if (traits.healthy_share != 0) {
    label += fmt::format(" healthy_share={}", checked_share("healthy_share", traits.healthy_share));
  }
  if (const auto& point = traits.point) {
    require_plain_word("curve", point->curve);
    require_plain_word("axis", point->axis);
    label += fmt::format(" curve={} axis={} at={}", point->curve, point->axis, point->at);
  }
  if (traits.intensity != 0) {
    label += fmt::format(" intensity={:.4g}", checked_intensity(traits.intensity));
  }
  if (!traits.spelling.empty()) {
    label += fmt::format(" {}{}", spelling_start, checked_spelling(traits.spelling));
  }
  return label;
}

RowTraits parse_label(std::string_view label) {
  RowTraits traits;
  while (!label.empty()) {
    if (label.starts_with(spelling_start)) {
      traits.spelling = checked_spelling(label.substr(spelling_start.size()));
      break;
    }
    const std::string_view word = label.substr(0, label.find(' '));
    label.remove_prefix(std::min(word.size() + 1, label.size()));
    if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
      set_trait(traits, word.substr(0, equals), word.substr(equals + 1));
    }
  }
  return traits;
}

}  // namespace assay::format
