#pragma once

// How the blocks of a scan pass their totals on.
//
// Forward progress: a block draws its tile from a counter once it runs, and waits only for tiles
// with lower numbers. Those belong to blocks that have started, and CUDA keeps a started block
// resident and scheduled until it ends. So the lowest unfinished tile never waits, whatever the
// order in which blocks start and however few of them fit on the device.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/space.hpp>
#include <assay/detail/scratch.hpp>

namespace assay::backend::cuda {

/// A block's place in a scan. The tag is new in every call, so that what earlier calls left in the
/// mailboxes is ignored and no kernel has to clear them.
struct Ticket {
  unsigned tile;
  unsigned tag;
};

/// `counter` has the number of the call in its high half and the next tile in its low half.
__device__ inline Ticket draw_ticket(unsigned long long* counter) {
  const unsigned long long drawn = atomicAdd(counter, 1);
  const Ticket ticket{static_cast<unsigned>(drawn), static_cast<unsigned>(drawn >> 32) + 1};
  if (ticket.tile == gridDim.x - 1) {
    atomicExch(counter, static_cast<unsigned long long>(ticket.tag) << 32);
  }
  return ticket;
}

/// A published value. Each 64-bit word holds 32 bits of it beside the tag, and is written and read
/// whole, so right tags prove that the value is complete: no fence is needed, for any size of T.
template <class T>
struct alignas(sizeof(T) > 4 ? 16 : 8) Mailbox {
  unsigned long long word[Words<T>::count];

  __device__ void post(const T& value, unsigned tag) volatile {
    const Words<T> words(value);
#pragma unroll
    for (int i = 0; i < Words<T>::count; ++i) {
      word[i] = static_cast<unsigned long long>(tag) << 32 | words.word[i];
    }
  }

  __device__ bool try_fetch(T& value, unsigned tag) const volatile {
    Words<T> words;
    bool complete = true;
#pragma unroll
    for (int i = 0; i < Words<T>::count; ++i) {
      const unsigned long long seen = word[i];
      words.word[i] = static_cast<unsigned>(seen);
      complete &= static_cast<unsigned>(seen >> 32) == tag;
    }
    if (complete) value = words.value(value);
    return complete;
  }
};

/// The whole warp waits until each thread that `wants` to has read its mailbox into `value`.
template <class T>
__device__ void await(const Mailbox<T>* mailbox, bool wants, unsigned tag, T& value) {
  while (true) {
    if (wants) wants = !mailbox->try_fetch(value, tag);
    if (!__any_sync(whole_warp, wants)) return;
#if __CUDA_ARCH__ >= 700
    // Polling any faster only takes bandwidth from the blocks that are being waited for.
    constexpr unsigned pause_ns = 100;
    __nanosleep(pause_ns);
#endif
  }
}

template <class T>
struct ScanChain {
  unsigned long long* counter;
  Mailbox<T>* tile_totals;
  Mailbox<T>* batch_prefixes;  ///< The total of everything up to each batch's end.
};

struct ScanMailboxes;

/// Calls `launch_kernel(chain)` with mailboxes for so many tiles and batches.
template <class T, class Launch>
void with_chain(const Kokkos::Cuda& exec, Index tiles, Index batches, const Launch& launch_kernel) {
  // The counter, which every block hits, gets a cache line of its own.
  constexpr std::size_t counter_bytes = 128;
  // Starting afresh before the 32-bit tags wrap keeps old tags from matching.
  constexpr std::uint64_t calls_between_clearings = 1U << 30;

  detail::Scratch<ScanMailboxes, Kokkos::Cuda> scratch(
      exec, counter_bytes + (tiles + batches) * sizeof(Mailbox<T>));
  scratch.zero_every(exec, calls_between_clearings);
  auto* const mailboxes = reinterpret_cast<Mailbox<T>*>(scratch.as<char>() + counter_bytes);
  launch_kernel(ScanChain<T>{scratch.as<unsigned long long>(), mailboxes, mailboxes + tiles});
}

}  // namespace assay::backend::cuda
