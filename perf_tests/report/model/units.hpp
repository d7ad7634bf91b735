#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/format/row_traits.hpp"

namespace assay::report {

using format::Unit;

/// "4.22 TB/s", "526 M/s" or, for iterations, the time of one: "12.5 ns".
std::string format_rate(double per_second, Unit unit);

/// 0.876 as "88%".
std::string format_share(double fraction);

/// 0.0123 as "1.2%".
std::string format_spread(double fraction);

/// -0.061 as "-6.1%".
std::string format_change(double fraction);

/// "0.003x", "1.09x", "170x".
std::string format_ratio(double times);

/// Powers of ten as "1e8", other sizes in full.
std::string format_size(std::uint64_t size);

/// "1 row", "2 rows".
std::string count_of(std::size_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// With a capital, and a full stop.
std::string as_sentence(std::string text);

/// `text` without the blanks around it.
std::string_view trimmed(std::string_view text);

/// Nothing unless all of `text` is one number.
template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace assay::report
