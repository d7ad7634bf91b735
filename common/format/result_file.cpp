#include "assay/format/result_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "assay/format/exit_status.hpp"

namespace assay::format {

namespace fs = std::filesystem;

ResultFile::ResultFile(const fs::path& folder, const std::string& stem)
    : folder_(folder), stem_(stem) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw UsageError(
        fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  }
  const fs::path file = folder / (stem + ".json");
  if (fs::exists(fs::symlink_status(file))) {
    throw UsageError(fmt::format("{} exists already; move it away, or give another --assay_out_dir",
                                 file.string()));
  }
  fs::remove(write_draft(""));
}

fs::path ResultFile::write_draft(std::string_view text) const {
  fs::path draft = folder_ / fmt::format(".{}.{}.part", stem_, getpid());
  std::FILE* const file = std::fopen(draft.c_str(), "w");
  bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                 std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  const int cause = errno;
  if (file != nullptr) written = std::fclose(file) == 0 && written;
  if (!written) {
    std::remove(draft.c_str());
    throw UsageError(fmt::format("cannot write in {}: {}", folder_.string(), std::strerror(cause)));
  }
  return draft;
}

fs::path ResultFile::write(std::string_view text) const {
  const fs::path draft = write_draft(text);
  for (int number = 1;; ++number) {
    fs::path file =
        folder_ / (number == 1 ? stem_ + ".json" : fmt::format("{}.{}.json", stem_, number));
    std::error_code error;
    fs::create_hard_link(draft, file, error);  // Unlike a rename, it fails where a file exists.
    if (!error) {
      fs::remove(draft);
      return file;
    }
    if (error != std::errc::file_exists) {
      throw UsageError(fmt::format("cannot make {}: {}; the results are in {}", file.string(),
                                   error.message(), draft.string()));
    }
  }
}

}  // namespace assay::format
