#include "assay/format/result_file.hpp"

#include <fmt/format.h>

#include "assay/format/draft.hpp"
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
  Draft::rehearse(file);
}

fs::path ResultFile::write(std::string_view text) {
  if (!own_.empty()) Draft(own_).publish(text);
  for (int number = 1; own_.empty(); ++number) {
    const fs::path file =
        folder_ / (number == 1 ? stem_ + ".json" : fmt::format("{}.{}.json", stem_, number));
    // Every run gives this draft the same name, and only one can hold it. So no other run can make
    // the file between the look and the rename, on any file system.
    Draft draft(file, "part");
    if (draft.is_ours() && !fs::exists(fs::symlink_status(file))) {
      draft.publish(text);
      own_ = file;
    }
  }
  return own_;
}

}  // namespace assay::format
