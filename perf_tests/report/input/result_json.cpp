#include "input/result_json.hpp"

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>

#include "input/text_file.hpp"

namespace assay::report {
namespace {

constexpr std::string_view json_space = " \t\r\n";

// Google Benchmark writes NaN and Infinity bare. Most numbers are never needed, so stay text.
constexpr unsigned parse_flags = rapidjson::kParseNanAndInfFlag |
                                 rapidjson::kParseNumbersAsStringsFlag |
                                 rapidjson::kParseInsituFlag;

class Handler : public rapidjson::BaseReaderHandler<> {
 public:
  Handler(std::function<void(Settings)> on_context, std::function<void(const Entry&)> on_entry)
      : on_context_(std::move(on_context)), on_entry_(std::move(on_entry)) {}

  [[nodiscard]] bool saw_benchmarks() const { return saw_benchmarks_; }
  [[nodiscard]] bool saw_tests() const { return saw_tests_; }
  [[nodiscard]] TestEntries take_tests() { return std::move(tests_); }

  bool Null() { return value(JsonType::null, "null"); }
  bool Bool(bool flag) { return value(JsonType::boolean, flag ? "true" : "false"); }
  bool RawNumber(const char* text, std::size_t size, bool /*copy*/) {
    return value(JsonType::number, {text, size});
  }
  bool String(const char* text, std::size_t size, bool /*copy*/) {
    return value(JsonType::string, {text, size});
  }
  bool Key(const char* text, std::size_t size, bool /*copy*/) {
    key_ = {text, size};
    return true;
  }

  bool StartObject() {
    if (depth_ == 1 && key_ == "context") part_ = Part::context;
    if (members_ != nullptr && depth_ == 2) members_->emplace_back();
    if (!between_entries() && (members_ == nullptr || depth_ != 2))
      value(JsonType::container, "an object");
    return descend();
  }

  bool EndObject(std::size_t /*members*/) {
    --depth_;
    if (between_entries()) on_entry_(std::exchange(entry_, {}));
    if (depth_ == 1 && part_ == Part::context) on_context_(std::exchange(context_, {}));
    if (depth_ == 1) part_ = Part::other;
    return true;
  }

  bool StartArray() {
    if (depth_ == 1 && key_ == "benchmarks") {
      if (std::exchange(saw_benchmarks_, true)) throw InputError(R"(has two "benchmarks" lists)");
      part_ = Part::benchmarks;
    }
    if (depth_ == 1 && key_ == "tests") {
      saw_tests_ = true;
      members_ = &tests_.tests;
    }
    if (depth_ == 1 && key_ == "known_defects") members_ = &tests_.defects;
    value(JsonType::container, "a list");
    return descend();
  }

  bool EndArray(std::size_t /*elements*/) {
    if (--depth_ == 1) {
      part_ = Part::other;
      members_ = nullptr;
    }
    return true;
  }

 private:
  enum class Part : std::uint8_t { other, context, benchmarks };

  [[nodiscard]] bool between_entries() const { return part_ == Part::benchmarks && depth_ == 2; }

  bool descend() {
    if (++depth_ <= max_nesting) return true;
    throw InputError(fmt::format("nested deeper than the limit of {} levels", max_nesting));
  }

  bool value(JsonType type, std::string_view text) {
    const bool is_scalar = type != JsonType::container && type != JsonType::null;
    if (part_ == Part::benchmarks && depth_ == 3) {
      entry_.set(key_, type, text);
    } else if (between_entries()) {
      throw InputError(R"(not a Google Benchmark result: "benchmarks" must list objects)");
    } else if (part_ == Part::context && depth_ == 2) {
      if (is_scalar) context_.insert_or_assign(std::string(key_), text);
    } else if (members_ != nullptr && depth_ == 2) {
      members_->emplace_back();  // It is no object, so it will be refused for lack of a name.
    } else if (members_ != nullptr && depth_ <= 4 && is_scalar) {
      members_->back().emplace(key_, text);
    }
    return true;
  }

  std::function<void(Settings)> on_context_;
  std::function<void(const Entry&)> on_entry_;
  Settings context_;
  Entry entry_;
  TestEntries tests_;
  /// The list of `tests_` that is being read, if any.
  std::vector<Members>* members_ = nullptr;
  std::string_view key_;
  Part part_ = Part::other;
  int depth_ = 0;
  bool saw_benchmarks_ = false;
  bool saw_tests_ = false;
};

std::string describe_failure(const rapidjson::ParseResult& failure, std::string_view text) {
  const bool ran_out = text.find_first_of(",}]", failure.Offset()) == std::string_view::npos;
  if (ran_out && failure.Code() != rapidjson::kParseErrorDocumentRootNotSingular) {
    return "truncated: the JSON stops before its end, as when a run is killed or still going";
  }
  return fmt::format("not valid JSON at byte {}: {}", failure.Offset() + 1,
                     rapidjson::GetParseError_En(failure.Code()));
}

}  // namespace

std::optional<TestEntries> parse_result_json(std::string& text,
                                             const std::function<void(Settings)>& on_context,
                                             const std::function<void(const Entry&)>& on_entry) {
  if (text.starts_with(byte_order_mark)) std::fill_n(text.begin(), byte_order_mark.size(), ' ');
  const std::size_t start = text.find_first_not_of(json_space);
  if (start == std::string::npos) throw InputError("empty");
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string::npos) {
    throw InputError("has zero bytes, so is compressed, damaged or UTF-16; results are UTF-8 JSON");
  }
  if (text[start] != '{') {
    throw InputError(
        "not a Google Benchmark result: it does not start with '{'; --benchmark_out=FILE writes "
        "one");
  }

  Handler handler(on_context, on_entry);
  rapidjson::InsituStringStream stream(text.data());
  const rapidjson::ParseResult parsed = rapidjson::Reader().Parse<parse_flags>(stream, handler);
  if (parsed.IsError()) throw InputError(describe_failure(parsed, text));
  if (handler.saw_benchmarks()) return std::nullopt;
  if (handler.saw_tests()) return handler.take_tests();
  throw InputError(R"(not a result: it has no "benchmarks" list, and no "tests")");
}

}  // namespace assay::report
