#include "harness/output/out_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "assay/format/draft.hpp"
#include "assay/format/exit_status.hpp"
#include "assay/format/live_file.hpp"

namespace assay::bench {

OutFile::OutFile(const std::filesystem::path& path, bool is_json) : file_(path) {
  if (file_.is_stream()) return;
  lock();
  std::error_code absent;
  holds_an_earlier_result_ = std::filesystem::file_size(file_.path(), absent) > 0 && !absent;
  const std::filesystem::path beside = format::incomplete_beside(file_.path());
  const bool is_free = is_json && !holds_an_earlier_result_ && !std::filesystem::exists(beside);
  meanwhile_ = is_free ? file_.path() : beside;
}

// The lock has a file of its own, since the others are replaced. It ends with its process.
void OutFile::lock() {
  lock_path_ =
      file_.path().parent_path() / fmt::format(".{}.lock", file_.path().filename().string());
  lock_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) format::cannot_write(lock_path_, errno);
  // Any other error is that of a file system without locks. A file without links is that of a run
  // which has ended since it was opened.
  const bool is_held = flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  struct stat status = {};
  if (!is_held && fstat(lock_, &status) == 0 && status.st_nlink > 0) return;
  close(lock_);
  throw format::UsageError(
      fmt::format("another run is writing {}; give each a file of its own, as --assay_out_dir does",
                  file_.path().string()));
}

OutFile::~OutFile() {
  if (lock_ < 0) return;
  unlink(lock_path_.c_str());
  close(lock_);
}

void OutFile::write(std::string_view text) const {
  file_.write(text);
  if (!file_.is_stream()) std::filesystem::remove(format::incomplete_beside(file_.path()));
}

}  // namespace assay::bench
