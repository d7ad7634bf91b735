#include "assay/format/live_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "assay/format/draft.hpp"
#include "assay/format/escape.hpp"
#include "assay/format/keys.hpp"

namespace assay::format {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t least_room = 4 * page_bytes;
constexpr std::size_t longest_name = 300;
/// Escaping makes at most five bytes of one.
constexpr std::size_t note_bytes = 5 * longest_name + 100;

std::string as_json_string(std::string_view text) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer>(buffer).String(text.data(), text.size());
  return buffer.GetString();
}

}  // namespace

LiveFile::~LiveFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string LiveFile::note_field() const {
  std::string field = as_json_string(why_incomplete_) + ',';
  field.resize(note_bytes, ' ');
  return field;
}

void LiveFile::rewrite(std::string_view json,
                       const std::map<std::string, std::string>& more_context) {
  const std::size_t in_context = json.find('{', json.find('{') + 1) + 1;
  const std::size_t after_entries = json.find_last_not_of(" \n", json.rfind(']') - 1) + 1;
  std::string text = fmt::format("{}\n    \"{}\": ", json.substr(0, in_context), key::incomplete);
  note_offset_ = text.size();
  text += note_field();
  for (const auto& [name, value] : more_context)
    text += fmt::format("\n    {}: {},", as_json_string(name), as_json_string(value));
  text += json.substr(in_context, after_entries - in_context);
  has_entries_ = text.back() != '[';
  room_begin_ = text.size();
  text.append(std::max(least_room, text.size()), ' ');
  room_end_ = text.size();
  text += json.substr(after_entries);

  // A network file system keeps an open file that is replaced, under another name.
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  path_ = publish_(text);
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor_ < 0) cannot_write(path_, errno);
}

void LiveFile::write_at(std::size_t offset, std::string_view text) const {
  errno = EIO;  // A short write sets none.
  if (pwrite(descriptor_, text.data(), text.size(), static_cast<off_t>(offset)) != std::ssize(text))
    cannot_write(path_, errno);
}

bool LiveFile::append(std::string_view entry) {
  const std::string text = fmt::format("{}\n{}", has_entries_ ? "," : "", entry);
  const std::size_t left_in_page = page_bytes - room_begin_ % page_bytes;
  const std::size_t offset = room_begin_ + (text.size() > left_in_page ? left_in_page : 0);
  if (descriptor_ < 0 || text.size() > page_bytes || offset + text.size() > room_end_) return false;
  write_at(offset, text);
  room_begin_ = offset + text.size();
  has_entries_ = true;
  return true;
}

void LiveFile::note(std::string_view running) {
  std::string sentence =
      fmt::format("the run ended while {} was running", printable(running.substr(0, longest_name)));
  if (sentence == why_incomplete_) return;
  why_incomplete_ = std::move(sentence);
  if (descriptor_ >= 0) write_at(note_offset_, note_field());
}

}  // namespace assay::format
