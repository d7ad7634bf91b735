#pragma once

// The names in a result file that one program writes and another reads. docs/result-files.md
// describes their values.

namespace assay::format {

/// The format that the programs write. The report reads this one and all earlier ones.
inline constexpr const char* current_format = "3";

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
inline constexpr const char* cub_version = "cub_version";
inline constexpr const char* peak_bytes_per_second = "peak_bytes_per_second";
/// The size of the device's last-level caches together, as a whole number. Absent if unknown.
inline constexpr const char* cache_bytes = "cache_bytes";
/// The rate of the tuned triad, as a whole number, in a run on a host that has no row of it.
inline constexpr const char* triad_bytes_per_second = "triad_bytes_per_second";
/// The run's --benchmark_filter or --gtest_filter, as it was given. Absent if the run had none.
inline constexpr const char* filter = "assay_filter";
/// Which shard of the tests ran, as in "3 of 400". Absent if the run was not sharded.
inline constexpr const char* shard = "assay_shard";
/// How many tests the program has, whether or not they were selected.
inline constexpr const char* tests_in_program = "assay_tests_in_program";
/// "true" in a run with --assay_quick, whose rates mean nothing.
inline constexpr const char* quick = "assay_quick";
/// A word that the two results of one --assay_against share. Their repetitions pair up.
inline constexpr const char* pair = "assay_pair";
/// The share of all timed turns that other work spoiled, whether or not they were taken again.
inline constexpr const char* spoiled_share = "assay_spoiled_share";

/// The seconds that --assay_soak asked for, and the passes that it checked.
inline constexpr const char* soak_seconds = "assay_soak_seconds";
inline constexpr const char* soak_passes = "assay_soak_passes";

// What NVIDIA's management library said of the GPU. A key is absent if it gave no answer.

/// As in "GPU-6a96c3f4-...", or "MIG-..." for a slice of a GPU. No two devices share one.
inline constexpr const char* gpu_uuid = "gpu_uuid";
/// The lowest clocks that were seen during timing, in whole MHz.
inline constexpr const char* gpu_sm_clock_mhz = "gpu_sm_clock_mhz";
inline constexpr const char* gpu_memory_clock_mhz = "gpu_memory_clock_mhz";
/// The highest clocks that the GPU can reach, in whole MHz.
inline constexpr const char* gpu_max_sm_clock_mhz = "gpu_max_sm_clock_mhz";
inline constexpr const char* gpu_max_memory_clock_mhz = "gpu_max_memory_clock_mhz";
/// What held the clocks down at any time during timing: "none", or names with commas between them,
/// as in "sw_power_cap,hw_thermal_slowdown". The names are applications_clocks_setting,
/// sw_power_cap, hw_slowdown, sync_boost, sw_thermal_slowdown, hw_thermal_slowdown,
/// hw_power_brake_slowdown, display_clock_setting, board_limit and reliability. Being idle is not
/// counted. A healthy GPU under full load may well show sw_power_cap.
inline constexpr const char* gpu_throttle_reasons = "gpu_throttle_reasons";
/// The highest temperature that was seen during timing, in whole degrees Celsius.
inline constexpr const char* gpu_temperature_c = "gpu_temperature_c";
/// The lowest power limit that was enforced during timing, and the board's default, in whole watts.
inline constexpr const char* gpu_power_limit_w = "gpu_power_limit_w";
inline constexpr const char* gpu_default_power_limit_w = "gpu_default_power_limit_w";
/// The memory errors since the driver was loaded, counted at the end of the run, as whole numbers.
inline constexpr const char* gpu_ecc_corrected = "gpu_ecc_corrected";
inline constexpr const char* gpu_ecc_uncorrected = "gpu_ecc_uncorrected";
/// Whether a bad row of the memory waits for a reset to be replaced by a spare one, and whether
/// replacing one has ever failed: "1" or "0".
inline constexpr const char* gpu_remap_pending = "gpu_remap_pending";
inline constexpr const char* gpu_remap_failed = "gpu_remap_failed";
/// The best link that was seen during timing, and the best that this GPU can have in this system,
/// both as in "gen5 x16".
inline constexpr const char* gpu_pcie_link = "gpu_pcie_link";
inline constexpr const char* gpu_max_pcie_link = "gpu_max_pcie_link";
/// The most compute processes that were seen on the device beside this one, as a whole number.
inline constexpr const char* gpu_other_processes = "gpu_other_processes";
}  // namespace key

/// The counters of a row.
namespace counter {
inline constexpr const char* bytes_per_second = "bytes_per_second";
inline constexpr const char* items_per_second = "items_per_second";
inline constexpr const char* peak_fraction = "peak_fraction";
inline constexpr const char* lost_updates = "lost_updates";
/// The share of a repetition's time that other work may have taken.
inline constexpr const char* interference = "interference";
/// On a virtual host, the time in which a thread read what another had just written.
inline constexpr const char* handoff_ns = "handoff_ns";

// In a soak, a repetition is a stretch of time. These are of its end.
inline constexpr const char* elapsed_seconds = "elapsed_seconds";
inline constexpr const char* clock_mhz = "clock_mhz";
inline constexpr const char* memory_clock_mhz = "memory_clock_mhz";
inline constexpr const char* power_w = "power_w";
inline constexpr const char* temperature_c = "temperature_c";

// After a wrong pass of a soak, a trial may name the multiprocessor or core that met the fault,
// and say how many there are.
inline constexpr const char* faulty_unit = "faulty_unit";
inline constexpr const char* units = "units";
}  // namespace counter

}  // namespace assay::format
