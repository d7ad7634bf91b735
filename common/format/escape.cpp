#include "assay/format/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace assay::format {
namespace {

bool is_plain_ascii(char c) { return c >= ' ' && c <= '~'; }

std::string spell_out_unprintable(std::string_view text, bool keep_line_breaks) {
  const auto is_kept = [&](char c) { return is_plain_ascii(c) || (keep_line_breaks && c == '\n'); };
  std::string result;
  for (auto begin = text.begin(); begin != text.end();) {
    const auto others = std::find_if_not(begin, text.end(), is_kept);
    const auto end = std::find_if(others, text.end(), is_kept);
    result.append(begin, others);
    if (others != end) {
      const std::string quoted = fmt::format("{:?}", std::string_view(others, end));
      result.append(quoted, 1, quoted.size() - 2);
    }
    begin = end;
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text) { return spell_out_unprintable(text, false); }

std::string escape_markup(std::string_view text) {
  constexpr std::string_view special = "<>&\"'\n";
  std::string result;
  for (const char c : spell_out_unprintable(text, true)) {
    if (special.find(c) == std::string_view::npos) {
      result += c;
    } else {
      result += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return result;
}

std::string escape_markdown(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]<>&|~#!$";
  std::string line = printable(text);
  line.erase(0, line.find_first_not_of(' '));  // Indentation would start a code block.
  const std::size_t after_digits = line.find_first_not_of("0123456789");
  std::string result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = std::string_view(line).substr(i);
    const bool starts_link = rest.starts_with("://") || (rest[0] == '.' && result.ends_with("www"));
    const bool starts_list = (i == 0 && (rest[0] == '-' || rest[0] == '+')) ||
                             (i == after_digits && (rest.starts_with(". ") || rest[0] == ')'));
    if (starts_link || starts_list || special.find(rest[0]) != std::string_view::npos) {
      result += '\\';
    }
    // GitHub finds addresses and mentions after it has undone backslashes. A comment parts the
    // text.
    result += rest[0] == '@' ? "@<!-- -->" : rest.substr(0, 1);
  }
  return result;
}

std::string escape_csv(std::string_view text) {
  std::string cell = printable(text);
  const std::size_t sign = cell.find_first_of("=+-@");
  if (sign != std::string::npos && sign == cell.find_first_not_of(' '))
    cell = std::string("'").append(cell);
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string escape_label(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (c == '\\' || c == '"') result += '\\';
    result += c;
  }
  return result;
}

std::string escape_host(std::string_view text) {
  std::string word(text);
  const auto is_special = [](unsigned char c) {
    return std::isalnum(c) == 0 && c != '-' && c != '.';
  };
  std::ranges::replace_if(word, is_special, '_');
  if (word.starts_with('-')) word[0] = '_';  // It would be read as an option.
  return word;
}

}  // namespace assay::format
