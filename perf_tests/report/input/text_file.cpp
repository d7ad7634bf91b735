#include "input/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

/// A # inside a word, as in a row's name, starts no comment.
std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#')) return {};
  return line.substr(0, std::min(line.find(" #"), line.find("\t#")));
}

std::vector<ListLine> split_list(std::string_view text, const std::string& name) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("has zero bytes, so is not text or is UTF-16; save it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<ListLine> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    const std::string_view content = trimmed(without_comment(line));
    if (content.empty()) continue;
    lines.push_back({fmt::format("{}, line {}", name, number), std::string(content)});
  }
  if (lines.empty()) throw InputError("has nothing in it");
  return lines;
}

}  // namespace

void check_size(std::uintmax_t bytes, std::size_t limit) {
  if (bytes > limit) throw InputError(fmt::format("larger than the limit of {} MiB", limit >> 20));
}

std::string read_text(const std::filesystem::path& file, std::size_t limit) {
  std::string text;
  std::error_code not_a_plain_file;
  const std::uintmax_t size = std::filesystem::file_size(file, not_a_plain_file);
  if (!not_a_plain_file) {
    check_size(size, limit);
    text.reserve(size);
  }
  // In pieces, because a pipe states no size and may never end.
  std::ifstream stream(file, std::ios::binary);
  std::array<char, std::size_t{1} << 16> piece{};
  while (stream) {
    stream.read(piece.data(), std::ssize(piece));
    check_size(text.size() + static_cast<std::size_t>(stream.gcount()), limit);
    text.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof()) throw InputError(std::generic_category().message(errno));
  return text;
}

std::vector<ListLine> read_list(const std::filesystem::path& file) {
  try {
    return split_list(read_text(file, max_list_bytes), file.string());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace assay::report
