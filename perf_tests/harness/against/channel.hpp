#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay::bench {

/// Whole messages over one end of a socket pair, which it closes.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// If the other end is gone, the next `receive` tells.
  void send(std::string_view message) const;

  /// Nothing if the other end is gone, or stays silent for that long; -1 sets no limit.
  [[nodiscard]] std::optional<std::string> receive(int milliseconds = -1) const;

 private:
  int socket_;
};

/// A worker's first message. Its number changes whenever the others do.
inline constexpr std::string_view greeting = "assay worker 1";

}  // namespace assay::bench
