#include "kokkos/support/array.hpp"

#include <algorithm>

namespace assay::test {
namespace {

constexpr std::size_t band_size = 512;  // A multiple of every alignment that Kokkos gives.
constexpr char band_byte = 0x5a;

}  // namespace

GuardedBytes::GuardedBytes(const Target& target, const void* contents, std::size_t size)
    : target_(target),
      size_(size),
      memory_(static_cast<char*>(target.allocate(size + 2 * band_size))) {
  std::vector<char> all(size + 2 * band_size, band_byte);
  std::copy_n(static_cast<const char*>(contents), size, &all[band_size]);
  target_.copy_in(memory_, all.data(), all.size());
}

GuardedBytes::~GuardedBytes() { target_.release(memory_); }

void* GuardedBytes::data() const { return memory_ + band_size; }

void GuardedBytes::read(void* contents) const {
  std::vector<char> all(size_ + 2 * band_size);
  target_.copy_out(all.data(), memory_, all.size());
  for (std::size_t i = 0; i < band_size; ++i) {
    if (all[band_size - 1 - i] != band_byte)
      Case::fail("byte " + std::to_string(i + 1) + " before an array was written");
    if (all[band_size + size_ + i] != band_byte)
      Case::fail("byte " + std::to_string(i + 1) + " after an array was written");
  }
  std::copy_n(&all[band_size], size_, static_cast<char*>(contents));
}

}  // namespace assay::test
