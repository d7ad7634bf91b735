#pragma once

namespace assay::test {

/// What the stand-in for NVML tells of its one GPU: at first, that of a healthy H100. The library
/// exports one of these as `assay_mock_gpu`, for the tests to change.
struct MockGpu {
  bool has_driver = true;
  bool has_sensors = true;
  /// Whether the device is a MIG slice of the GPU.
  bool is_sliced = false;
  /// Whether only the older name of the call for the clocks' reasons works.
  bool has_old_driver = false;
  unsigned sm_clock_mhz = 1980;
  unsigned memory_clock_mhz = 2619;
  unsigned long long clock_reasons = 0;
  unsigned temperature_c = 41;
  unsigned power_limit_milliwatts = 700'000;
  unsigned long long corrected_errors = 0;
  unsigned long long uncorrected_errors = 0;
  bool is_remap_pending = false;
  bool has_remap_failed = false;
  unsigned link_generation = 5;
  unsigned link_lanes = 16;
  unsigned processes = 1;

  /// The calls of nvmlInit that no nvmlShutdown has matched.
  int sessions = 0;
  /// The calls for any reading.
  int readings = 0;
};

}  // namespace assay::test
