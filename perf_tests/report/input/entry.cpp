#include "input/entry.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "assay/format/keys.hpp"
#include "model/results.hpp"

namespace assay::report {
namespace {

struct Field {
  std::string_view row;
  std::string_view key;
  JsonType type;
  std::string_view value;

  [[noreturn, gnu::noinline]] void refuse(std::string_view expected) const {
    throw InputError(fmt::format(R"(row "{:.200}": "{}" must be {}, not {}{:.40})", row, key,
                                 expected, type == JsonType::string ? "the text " : "", value));
  }

  void store(std::string_view& text) const {
    if (type != JsonType::string) refuse("text");
    text = value;
  }

  void store(bool& flag) const {
    if (type != JsonType::boolean) refuse("true or false");
    flag = value == "true";
  }

  void store(std::optional<double>& number) const {
    // Tools that write strict JSON, such as jq, turn a NaN into null.
    number = std::numeric_limits<double>::quiet_NaN();
    if (type == JsonType::null) return;
    if (type != JsonType::number ||
        std::from_chars(value.data(), value.data() + value.size(), *number).ec != std::errc()) {
      refuse("a number");
    }
  }
};

}  // namespace

// This runs for every value of every file, and inlining turns its comparisons into a few
// instructions.
[[gnu::flatten]] void Entry::set(std::string_view key, JsonType type, std::string_view value) {
  const Field field{row_name(), key, type, value};
  const auto is = [&](std::string_view known, auto& member) {
    if (key == known) field.store(member);
  };
  is("name", name);
  is("run_name", run_name);
  is("aggregate_name", aggregate_name);
  is("time_unit", time_unit);
  is("error_message", message);
  is("error_occurred", error_occurred);
  is("skip_message", message);
  if (key == "family_index") family_index = value;
  if (key == "per_family_instance_index") instance_index = value;
  if (key == "repetitions") repetitions = value;
  is("real_time", real_time);
  is(format::counter::bytes_per_second, bytes_per_second);
  is(format::counter::items_per_second, items_per_second);
  is(format::counter::peak_fraction, peak_fraction);
  is(format::counter::lost_updates, lost_updates);
  // Counters share this object, and another project may well have one called "skipped".
  if (type == JsonType::number) {
    is(format::counter::interference, interference);
    is(format::counter::handoff_ns, handoff_ns);
    is(format::counter::elapsed_seconds, elapsed_seconds);
    is(format::counter::clock_mhz, clock_mhz);
    is(format::counter::memory_clock_mhz, memory_clock_mhz);
    is(format::counter::power_w, power_w);
    is(format::counter::temperature_c, temperature_c);
  }
  if (type != JsonType::number) is("skipped", skipped);
  if (type == JsonType::string) is("label", label);
}

}  // namespace assay::report
