#include "assay/format/row_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "assay/format/exit_status.hpp"

namespace assay::format {
namespace {

/// Removes the text up to the next slash from `rest`, and returns it.
std::string_view take_part(std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find('/'));
  rest.remove_prefix(part.size() < rest.size() ? part.size() + 1 : part.size());
  return part;
}

}  // namespace

void require_plain_word(std::string_view what, std::string_view word) {
  const auto is_plain = [](unsigned char c) {  // A locale may have letters beyond ASCII.
    return (c < 128 && std::isalnum(c) != 0) || c == '_' || c == '-' || c == '.';
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return;
  throw UsageError(fmt::format(
      "a row's {} is made of letters, digits, '_', '-' and '.', so it cannot be '{}'", what, word));
}

std::string to_string(const RowName& name) {
  require_plain_word("family", name.family);
  require_plain_word("operation", name.operation);
  require_plain_word("variant", name.variant);
  require_plain_word("type", name.type);
  return fmt::format("{}/{}/{}/{}/{}", name.family, name.operation, name.variant, name.type,
                     name.size);
}

std::optional<RowName> parse_row_name(std::string_view name) {
  RowName parts{take_part(name), take_part(name), take_part(name), take_part(name)};
  // Google Benchmark may append parts of its own, such as "/manual_time".
  const std::string_view size = take_part(name);
  const auto [end, error] = std::from_chars(size.data(), size.data() + size.size(), parts.size);
  if (error != std::errc() || end != size.data() + size.size()) return std::nullopt;
  return parts;
}

std::string without_variant(std::string_view name) {
  const std::optional<RowName> parts = parse_row_name(name);
  if (!parts) return std::string(name);
  return fmt::format("{}/{}/{}/{}", parts->family, parts->operation, parts->type, parts->size);
}

std::string_view family_of(std::string_view name) { return take_part(name); }

std::string_view operation_of(std::string_view name) {
  return name.substr(0, name.find('/', family_of(name).size() + 1));
}

}  // namespace assay::format
