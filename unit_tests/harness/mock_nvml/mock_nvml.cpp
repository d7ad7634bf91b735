// A stand-in for libnvidia-ml.so.1. Its functions and numbers are those of nvml.h, and share
// nothing with the harness.

#include <string>

#include "mock_gpu.hpp"

extern "C" {
assay::test::MockGpu assay_mock_gpu;
}

namespace {

enum Status {
  ok = 0,
  uninitialized = 1,
  invalid = 2,
  unsupported = 3,
  not_found = 6,
  too_small = 7,
  no_driver = 9
};

const assay::test::MockGpu& gpu = assay_mock_gpu;
int whole_board, one_slice;  // Their addresses are the handles.

void* own_device() { return gpu.is_sliced ? &one_slice : &whole_board; }

template <class Number>
int answer(void* device, Number* out, Number value) {
  ++assay_mock_gpu.readings;
  if (gpu.sessions == 0) return uninitialized;
  if (device != &whole_board) return invalid;
  if (!gpu.has_sensors) return unsupported;
  *out = value;
  return ok;
}

int answer_clock(void* device, int type, unsigned* out, unsigned sm, unsigned memory) {
  return type == 1 || type == 2 ? answer(device, out, type == 1 ? sm : memory) : invalid;
}

}  // namespace

extern "C" {

int nvmlInit_v2() {
  if (!gpu.has_driver) return no_driver;
  ++assay_mock_gpu.sessions;
  return ok;
}

int nvmlShutdown() {
  --assay_mock_gpu.sessions;
  return ok;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, void** device) {
  const std::string kind = gpu.is_sliced ? "MIG" : "GPU";
  if (uuid != kind + "-00112233-4455-6677-8899-aabbccddeeff") return not_found;
  *device = own_device();
  return ok;
}

int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(void* slice, void** device) {
  if (slice != &one_slice) return invalid;
  *device = &whole_board;
  return ok;
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* device, unsigned* count, void* /*list*/) {
  if (device != own_device() || *count != 0) return invalid;
  if (!gpu.has_sensors) return unsupported;
  *count = gpu.processes;
  return gpu.processes == 0 ? ok : too_small;
}

int nvmlDeviceGetClockInfo(void* device, int type, unsigned* mhz) {
  return answer_clock(device, type, mhz, gpu.sm_clock_mhz, gpu.memory_clock_mhz);
}

int nvmlDeviceGetMaxClockInfo(void* device, int type, unsigned* mhz) {
  return answer_clock(device, type, mhz, 1980, 2619);
}

int nvmlDeviceGetCurrentClocksEventReasons(void* device, unsigned long long* reasons) {
  return gpu.has_old_driver ? unsupported : answer(device, reasons, gpu.clock_reasons);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  return gpu.has_old_driver ? answer(device, reasons, gpu.clock_reasons) : unsupported;
}

int nvmlDeviceGetTemperature(void* device, int sensor, unsigned* degrees) {
  return sensor == 0 ? answer(device, degrees, gpu.temperature_c) : invalid;
}

int nvmlDeviceGetTotalEccErrors(void* device, int type, int counter, unsigned long long* count) {
  if (counter != 0) return invalid;
  return answer(device, count, type == 0 ? gpu.corrected_errors : gpu.uncorrected_errors);
}

int nvmlDeviceGetRemappedRows(void* device, unsigned* corrected, unsigned* uncorrected,
                              unsigned* is_pending, unsigned* has_failed) {
  *corrected = 7;
  *uncorrected = 9;
  *is_pending = gpu.is_remap_pending ? 1 : 0;
  return answer(device, has_failed, gpu.has_remap_failed ? 1U : 0U);
}

#define ASSAY_MOCK_READING(function, value) \
  int function(void* device, unsigned* out) { return answer(device, out, value); }

ASSAY_MOCK_READING(nvmlDeviceGetPowerUsage, 654'000U)
ASSAY_MOCK_READING(nvmlDeviceGetEnforcedPowerLimit, gpu.power_limit_milliwatts)
ASSAY_MOCK_READING(nvmlDeviceGetPowerManagementDefaultLimit, 700'000U)
ASSAY_MOCK_READING(nvmlDeviceGetCurrPcieLinkGeneration, gpu.link_generation)
ASSAY_MOCK_READING(nvmlDeviceGetCurrPcieLinkWidth, gpu.link_lanes)
ASSAY_MOCK_READING(nvmlDeviceGetMaxPcieLinkGeneration, 5U)
ASSAY_MOCK_READING(nvmlDeviceGetMaxPcieLinkWidth, 16U)
}
