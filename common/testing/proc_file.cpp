#include "assay/testing/proc_file.hpp"

#include <algorithm>
#include <fstream>

namespace assay::suite {

std::string proc_field(const std::filesystem::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    return line.substr(std::min(line.find_first_not_of(" \t:", key.size()), line.size()));
  }
  return {};
}

}  // namespace assay::suite
