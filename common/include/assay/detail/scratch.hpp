#pragma once

#include <assay/detail/space_facts.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <mutex>
#include <vector>

namespace assay::detail {

/// Memory that an algorithm keeps between calls on one execution space instance, so that repeated
/// calls allocate nothing. It is zero when new. An object of this class holds it against other host
/// threads; each `Purpose` has memory of its own.
///
/// It lasts until the process ends. A finalize hook could free it sooner, but Kokkos guards its
/// list of hooks with no lock, and runs a hook twice if another is pushed from within it.
template <class Purpose, class Exec, class Space = typename Exec::memory_space>
class Scratch {
 public:
  Scratch(const Exec& exec, std::size_t bytes) : store_(store_of(exec)), lock_(store_.mutex) {
    if (!store_.blocks.empty() && store_.blocks.back().size() >= bytes) return;
    // Freeing the outgrown block would fence the device. Sizes double, so keeping it costs little.
    store_.blocks.emplace_back(
        Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "assay::scratch"),
        std::bit_ceil(std::max(bytes, smallest_block)));
    zero(exec);
  }

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(store_.blocks.back().data());
  }

  /// Makes the memory zero again once it has been through this `period` times.
  void zero_every(const Exec& exec, std::uint64_t period) {
    if (++store_.uses % period == 0) zero(exec);
  }

 private:
  static constexpr std::size_t smallest_block = 4096;

  struct Store {
    std::mutex mutex;
    std::vector<Kokkos::View<unsigned char*, Space>> blocks;
    std::uint64_t uses = 0;
  };

  static Store& store_of(const Exec& exec) {
    // Never destroyed: no View may be freed after Kokkos::finalize.
    static auto& stores = *new std::map<QueueKey, Store>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return stores[SpaceFacts<Exec>::queue_key(exec)];
  }

  void zero(const Exec& exec) { Kokkos::deep_copy(exec, store_.blocks.back(), 0); }

  Store& store_;
  std::lock_guard<std::mutex> lock_;
};

}  // namespace assay::detail
