#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// "4.22 TB/s", "526 M/s" or, for iterations, the time of one: "12.5 ns".
std::string format_rate(double per_second, Unit unit);

/// As in "45 s", "12.5 min" or "3.2 h".
std::string format_duration(double seconds);

/// 0.876 as "88%".
std::string format_share(double fraction);

/// 0.0123 as "1.2%".
std::string format_spread(double fraction);

/// -0.061 as "-6.1%".
std::string format_change(double fraction);

/// "0.003x", "1.09x", "170x".
std::string format_ratio(double times);

/// Powers of ten as "1e8", other sizes in full.
std::string format_size(std::uint64_t size);

/// "1 row", "2 rows".
std::string count_of(std::size_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// With a capital, and a full stop.
std::string as_sentence(std::string text);

/// The first few, as in "n1, n2, n3 and 5 more".
std::string name_some(const std::set<std::string>& names);

}  // namespace assay::report
