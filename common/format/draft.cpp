#include "assay/format/draft.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "assay/format/exit_status.hpp"

namespace assay::format {

namespace fs = std::filesystem;

void cannot_write(const fs::path& file, int cause) {
  throw UsageError(fmt::format("cannot write {}: {}", file.string(), std::strerror(cause)));
}

Draft::Draft(fs::path destination, std::string_view tag)
    : destination_(std::move(destination)),
      path_(destination_.parent_path() /
            fmt::format(".{}.{}", destination_.filename().string(), tag)),
      file_(std::fopen(path_.c_str(), "wx")),
      is_ours_(file_ != nullptr) {
  if (!is_ours_ && errno != EEXIST) cannot_write(destination_, errno);
}

// The process id alone would not do: those of different hosts and containers coincide.
Draft::Draft(const fs::path& destination)
    : Draft(destination, fmt::format("{}-{:x}.part", getpid(), std::random_device()())) {
  if (!is_ours_) cannot_write(destination_, EEXIST);
}

Draft::~Draft() {
  if (file_ != nullptr) std::fclose(file_);
  if (is_ours_ && !is_published_) std::remove(path_.c_str());
}

// A network file system may report a full disk only when the file is synchronised or closed.
void Draft::fill(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0 ||
      fsync(fileno(file_)) != 0 || std::fclose(std::exchange(file_, nullptr)) != 0) {
    cannot_write(destination_, errno);
  }
}

void Draft::publish(std::string_view text) {
  fill(text);
  is_published_ = true;
  std::error_code error;
  if (const fs::file_status earlier = fs::status(destination_, error); !error) {
    fs::permissions(path_, earlier.permissions(), error);  // Some file systems have none.
  }
  fs::rename(path_, destination_, error);
  if (error) {
    throw UsageError(fmt::format("cannot make {}: {}; the results are in {}", destination_.string(),
                                 error.message(), path_.string()));
  }
}

void Draft::rehearse(const fs::path& destination) { Draft(destination).fill("\n"); }

}  // namespace assay::format
