#pragma once

// The names in a result file that one program writes and another reads. docs/result-files.md
// describes their values.

namespace assay::format {

/// The format that the programs write. The report reads this one and all earlier ones.
inline constexpr const char* current_format = "2";

/// The keys of a file's "context", which describes the machine, the build and the run.
namespace key {
inline constexpr const char* format = "assay_format";
inline constexpr const char* assay_version = "assay_version";
inline constexpr const char* warnings = "assay_warnings";
inline constexpr const char* incomplete = "assay_incomplete";
inline constexpr const char* date = "date";
inline constexpr const char* host_name = "host_name";
inline constexpr const char* rank = "rank";
inline constexpr const char* kokkos_version = "kokkos_version";
inline constexpr const char* kokkos_configuration = "kokkos_configuration";
inline constexpr const char* backend = "backend";
inline constexpr const char* compiler = "compiler";
inline constexpr const char* compiler_flags = "compiler_flags";
inline constexpr const char* build_type = "build_type";
inline constexpr const char* cpu = "cpu";
inline constexpr const char* threads = "threads";
inline constexpr const char* thread_binding = "thread_binding";
inline constexpr const char* device = "device";
inline constexpr const char* device_id = "device_id";
inline constexpr const char* driver = "driver";
inline constexpr const char* peak_bytes_per_second = "peak_bytes_per_second";
}  // namespace key

/// The counters of a row.
namespace counter {
inline constexpr const char* bytes_per_second = "bytes_per_second";
inline constexpr const char* items_per_second = "items_per_second";
inline constexpr const char* peak_fraction = "peak_fraction";
inline constexpr const char* lost_updates = "lost_updates";
}  // namespace counter

}  // namespace assay::format
