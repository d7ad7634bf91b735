#pragma once

#include <assay/detail/refuse.hpp>
#include <assay/detail/space_facts.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

namespace assay::detail {

/// The memory of one purpose on one instance. It lasts until the process ends. A finalize hook
/// could free it sooner, but Kokkos guards its list of hooks with no lock, and runs a hook twice if
/// another is pushed from within it.
template <class Exec, class Space>
class ScratchStore {
 public:
  unsigned char* memory = nullptr;
  std::uint64_t uses = 0;

  /// `purpose` is any address that stands for one.
  [[gnu::noinline]] static ScratchStore& of(const void* purpose, const Exec& exec) {
    // Never destroyed: no View may be freed after Kokkos::finalize.
    static auto& stores = *new std::map<std::pair<const void*, QueueKey>, ScratchStore>;
    static std::mutex all;
    const std::lock_guard lock(all);
    return stores[{purpose, SpaceFacts<Exec>::queue_key(exec)}];
  }

  /// A user's function that made such a call again would otherwise wait for itself.
  void lock() {
    if (holder_.load(std::memory_order_relaxed) == std::this_thread::get_id())
      refuse(
          "assay: a function that was given to one of the library's calls made another that is too "
          "long to run inside it");
    mutex_.lock();
    holder_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  }

  void unlock() {
    holder_.store({}, std::memory_order_relaxed);
    mutex_.unlock();
  }

  [[gnu::noinline]] void reserve(const Exec& exec, std::size_t bytes) {
    if (memory != nullptr && size_ >= bytes) return;
    // Freeing the outgrown block would fence the device. Sizes double, so keeping it costs little.
    const std::size_t size = std::bit_ceil(std::max(bytes, smallest_block));
    if constexpr (is_synchronous<Exec>) {
      memory = static_cast<unsigned char*>(Kokkos::kokkos_malloc<Space>("assay::scratch", size));
      blocks_.push_back(memory);
    } else {
      blocks_.emplace_back(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "assay::scratch"),
                           size);
      memory = blocks_.back().data();
    }
    size_ = size;
    zero(exec);
  }

  void zero([[maybe_unused]] const Exec& exec) {
    if constexpr (is_synchronous<Exec>) {
      std::memset(memory, 0, size_);
    } else {
      Kokkos::deep_copy(exec, blocks_.back(), 0);
    }
  }

 private:
  static constexpr std::size_t smallest_block = 4096;

  std::mutex mutex_;
  std::atomic<std::thread::id> holder_;
  std::size_t size_ = 0;
  /// A View and its deep_copy take long to compile, so a host does without.
  std::vector<std::conditional_t<is_synchronous<Exec>, void*, Kokkos::View<unsigned char*, Space>>>
      blocks_;
};

/// Memory that an algorithm keeps between calls on one execution space instance, so that repeated
/// calls allocate nothing. It is zero when new. An object of this class holds it against other host
/// threads; each `Purpose` has memory of its own.
template <class Purpose, class Exec, class Space = typename Exec::memory_space>
class Scratch {
 public:
  Scratch(const Exec& exec, std::size_t bytes) : store_(Store::of(&purpose, exec)), lock_(store_) {
    store_.reserve(exec, bytes);
  }

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(store_.memory);
  }

  /// Makes the memory zero again once it has been through this `period` times.
  void zero_every(const Exec& exec, std::uint64_t period) {
    if (++store_.uses % period == 0) store_.zero(exec);
  }

 private:
  using Store = ScratchStore<Exec, Space>;
  static inline char purpose = 0;

  Store& store_;
  std::lock_guard<Store> lock_;
};

}  // namespace assay::detail
