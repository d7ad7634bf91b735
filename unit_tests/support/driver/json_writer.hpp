#pragma once

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace assay::test {

/// RapidJSON's writer, with a call for each kind of member.
class JsonWriter {
 public:
  void text(std::string_view value) { writer_.String(value.data(), value.size()); }
  void text(std::string_view name, std::string_view value) {
    text(name);
    text(value);
  }

  void number(std::string_view name, double value) {
    text(name);
    const auto whole = static_cast<std::int64_t>(value);
    value == static_cast<double>(whole) ? writer_.Int64(whole) : writer_.Double(value);
  }

  template <class Members>
  void object(const Members& write_members) {
    writer_.StartObject();
    write_members();
    writer_.EndObject();
  }

  template <class Items, class Function>
  void array(std::string_view name, const Items& items, const Function& write_item) {
    text(name);
    writer_.StartArray();
    for (const auto& item : items) write_item(item);
    writer_.EndArray();
  }

  [[nodiscard]] std::string finished() const { return std::string(buffer_.GetString()) + "\n"; }

 private:
  rapidjson::StringBuffer buffer_;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace assay::test
