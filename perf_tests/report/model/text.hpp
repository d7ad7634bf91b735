#pragma once

// Reading the texts of files and flags.

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// `text` without the blanks around it.
inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Nothing unless all of `text` is one number.
template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The parts between separators that hold anything, without their indentation.
inline std::vector<std::string> parts_of(const std::string& text, char separator = '\n') {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream >> std::ws, part, separator);) parts.push_back(part);
  return parts;
}

/// A key that sorts "n9" before "n10".
inline std::string with_padded_numbers(const std::string& name) {
  constexpr std::size_t width = 12;
  std::string key;
  for (std::size_t i = 0; i < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
    if (digits > 0 && digits < width) key.append(width - digits, '0');
    key.append(name, i, std::max<std::size_t>(digits, 1));
    i += std::max<std::size_t>(digits, 1);
  }
  return key;
}

}  // namespace assay::report
