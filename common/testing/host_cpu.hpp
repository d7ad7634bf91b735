#pragma once

#include <filesystem>
#include <string>

namespace assay::suite {

/// That of ASSAY_HOST_NAME, where a batch system has another name for the host than the host has.
std::string host_name();

/// Equal only for CPUs of one kind.
std::string cpu_model(const std::filesystem::path& cpuinfo = "/proc/cpuinfo");

/// The size of all caches of the last level together.
double host_cache_bytes();

}  // namespace assay::suite
