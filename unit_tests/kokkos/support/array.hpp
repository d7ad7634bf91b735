#pragma once

#include <vector>

#include "support/property/case.hpp"

namespace assay::test {

/// Memory of the backend under test, between two bands that nothing may write.
class GuardedBytes {
 public:
  GuardedBytes(const Target& target, const void* contents, std::size_t size);
  GuardedBytes(const GuardedBytes&) = delete;
  GuardedBytes& operator=(const GuardedBytes&) = delete;
  ~GuardedBytes();

  [[nodiscard]] void* data() const;
  /// Waits for all kernels. Fails the case if a band has changed.
  void read(void* contents) const;

 private:
  const Target& target_;
  std::size_t size_;
  char* memory_;
};

/// The inputs and outputs of kernels. Kernels take its plain pointer, so that a property depends
/// on Views only if they are its subject.
template <class T>
class Array {
 public:
  Array(const Case& c, const std::vector<T>& values)
      : size_(values.size()),
        bytes_(c.target(), static_cast<const void*>(values.data()), size_ * sizeof(T)) {}
  Array(const Case& c, Index size, const T& value) : Array(c, std::vector<T>(size, value)) {}

  [[nodiscard]] T* data() const { return static_cast<T*>(bytes_.data()); }
  [[nodiscard]] Index size() const { return static_cast<Index>(size_); }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size_);
    bytes_.read(values.data());
    return values;
  }

 private:
  std::size_t size_;
  GuardedBytes bytes_;
};

/// What lies in the backend's memory at `data`, once all kernels have ended.
template <class T>
std::vector<T> read_memory(const Case& c, const T* data, std::size_t count) {
  std::vector<T> values(count);
  if (count > 0) c.target().copy_out(values.data(), data, count * sizeof(T));
  return values;
}

/// What an output holds before a kernel writes it.
inline constexpr int unwritten = 77;

}  // namespace assay::test
