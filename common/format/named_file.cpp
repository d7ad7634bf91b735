#include "assay/format/named_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <utility>

#include "assay/format/draft.hpp"

namespace assay::format {

namespace fs = std::filesystem;

NamedFile::NamedFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (error && status.type() != fs::file_type::not_found) cannot_write(path_, error.value());
  if (fs::is_directory(status)) cannot_write(path_, EISDIR);
  if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) cannot_write(path_, errno);

  is_stream_ = fs::is_other(status);
  // A link stays, and the file that it leads to is replaced. But a link in /proc stands for an open
  // descriptor, whose owner would go on with the old file.
  while (!is_stream_ && fs::is_symlink(path_)) {
    const fs::path folder = fs::canonical(fs::absolute(path_).parent_path());
    is_stream_ = folder.string().starts_with("/proc/");
    if (!is_stream_) path_ = folder / fs::read_symlink(path_);
  }
  if (!is_stream_) Draft::rehearse(path_);
}

void NamedFile::write(std::string_view text) const {
  if (is_stream_) {
    std::ofstream stream(path_, std::ios::app);
    if (!(stream << text << std::flush)) cannot_write(path_, errno);
  } else {
    Draft(path_).publish(text);
  }
}

}  // namespace assay::format
