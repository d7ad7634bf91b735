#pragma once

#include <span>
#include <string>
#include <vector>

namespace assay::suite {

/// What a GPU says about itself. A member is zero or empty where it says nothing.
struct Gpu {
  std::string name;
  std::string id;
  std::string driver;
  double peak_bytes_per_second = 0;
  double cache_bytes = 0;
  double free_bytes = 0;
  /// The 16 bytes by which NVIDIA's management library finds the device.
  std::vector<unsigned char> nvidia_uuid = {};
  /// Whether its memory is the host's.
  bool is_integrated = false;
};

/// The peak of an NVIDIA GPU from what CUDA says of it, or zero. A discrete GPU's memory makes two
/// transfers in a cycle of that clock. For an integrated one, which shares the host's memory, CUDA
/// does not say how its clock relates to the transfers.
double nvidia_peak(int clock_kilohertz, int bus_bits, bool is_integrated);

/// Two small hexadecimal digits for each byte.
std::string id_from_uuid(std::span<const unsigned char> uuid);

}  // namespace assay::suite
