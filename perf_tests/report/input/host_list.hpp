#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

inline constexpr std::size_t most_hosts = 1'000'000;

/// Adds the hosts on one line, as Slurm, PBS and MPI write them: `nid[001-004,007]`, `a,b`,
/// `a slots=4`, `a:4`, `a/0*4+b/0*4`. Counts of slots are left out. Throws an InputError with the
/// cause.
void add_hosts_on(std::string_view line, std::vector<std::string>& hosts);

}  // namespace assay::report
