#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/format/keys.hpp"

namespace assay::report {

namespace key = format::key;

/// What a result file says of the machine, the build and the run.
using Context = std::map<std::string, std::string, std::less<>>;

/// The value of `key`, or nothing if the context lacks it.
std::string setting(const Context& context, std::string_view key);

/// Nothing if the context lacks `key`, or its value is not a finite number of at least 0.
std::optional<double> number_setting(const Context& context, std::string_view key);

/// The lines of a setting that hold anything, without their indentation.
std::vector<std::string> lines_of(const std::string& value);

/// Whether the run was stopped before its end.
bool is_incomplete(const Context& context);

}  // namespace assay::report
