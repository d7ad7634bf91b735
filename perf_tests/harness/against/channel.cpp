#include "harness/against/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace assay::bench {

Channel::~Channel() { close(socket_); }

// A message ends with a zero byte. Each waits for an answer, so no two are ever on their way.
void Channel::send(std::string_view message) const {
  std::string bytes(message);
  std::erase(bytes, '\0');
  bytes += '\0';
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) rest.remove_prefix(sent);
  }
}

std::optional<std::string> Channel::receive(int milliseconds) const {
  std::string message;
  std::array<char, 1 << 14> piece{};
  while (!message.ends_with('\0')) {
    pollfd waiting{socket_, POLLIN, 0};
    const int ready = poll(&waiting, 1, milliseconds);
    const ssize_t size = ready > 0 ? read(socket_, piece.data(), piece.size()) : ready;
    if (size == 0 || (size < 0 && errno != EINTR)) return std::nullopt;
    if (size > 0) message.append(piece.data(), size);
  }
  message.pop_back();
  return message;
}

}  // namespace assay::bench
