#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_list_bytes = std::size_t{16} << 20;

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Throws an InputError if `bytes` is above `limit`.
void check_size(std::uintmax_t bytes, std::size_t limit);

/// Throws an InputError with the cause, but without the file's name.
std::string read_text(const std::filesystem::path& file, std::size_t limit);

struct ListLine {
  /// The file and the line's number, to start a message with.
  std::string place;
  std::string text;
};

/// The lines of a file that a person wrote, without blanks around them, comments from a # on, and
/// empty ones. Throws an InputError that names the file, also if no line is left.
std::vector<ListLine> read_list(const std::filesystem::path& file);

}  // namespace assay::report
