#pragma once

// A test of memory: every word gets a value that follows from its address, and then the inverse. So
// every bit must hold both 0 and 1, and no two addresses may reach one word.

#include <cstdint>
#include <sstream>
#include <vector>

#include "assay/bench.hpp"

namespace assay::bench::memory {

using Word = std::uint64_t;

/// No two words get the same value from one key. The key's inverse gives the value's inverse.
KOKKOS_FORCEINLINE_FUNCTION Word pattern(Index word, Word key) {
  const Word product = static_cast<Word>(word) * 0x9E3779B97F4A7C15ULL;
  return product ^ (product >> 32) ^ key;
}

/// A part of the tested memory, which starts at word number `first` of the whole.
struct Chunk {
  Array<Word> words;
  Index first;
};

struct WritePattern {
  Chunk chunk;
  Word key;

  KOKKOS_FUNCTION void operator()(Index i) const { chunk.words(i) = pattern(chunk.first + i, key); }
};

/// It keeps the value that was read, since a weak cell may give another the next time.
struct Findings {
  Index right;
  Index first_bad;
  Word read;
};

struct CheckPattern {
  using value_type = Findings;
  Chunk chunk;
  Word key;
  bool inverts;

  KOKKOS_FUNCTION void init(Findings& findings) const {
    findings = {0, Kokkos::Experimental::finite_max_v<Index>, 0};
  }
  KOKKOS_FUNCTION void join(Findings& into, const Findings& from) const {
    const Index right = into.right + from.right;
    if (from.first_bad < into.first_bad) into = from;
    into.right = right;
  }
  KOKKOS_FUNCTION void operator()(Index i, Findings& findings) const {
    const Word expected = pattern(chunk.first + i, key);
    const Word read = chunk.words(i);
    if (inverts) chunk.words(i) = ~expected;
    if (read == expected) {
      ++findings.right;
    } else {
      join(findings, {0, chunk.first + i, read});
    }
  }
};

class PatternTest {
 public:
  /// It writes, reads, writes and reads.
  static constexpr int passes = 4;

  /// In chunks, since so much free memory need not be in one piece.
  explicit PatternTest(Index words, Index chunk_words = Index{1} << 27) : words_(words) {
    for (Index first = 0; first < words; first += chunk_words) {
      const auto uninitialized = Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::memory");
      chunks_.push_back({Array<Word>(uninitialized, std::min(chunk_words, words - first)), first});
    }
  }

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

  /// Each run has another pattern. All is written before any is read.
  void run() {
    write_next_pattern();
    verify(true);
    verify(false);
  }

  void write_next_pattern() {
    key_ = pattern(++patterns_, key_);
    write(key_);
  }

  void poison() { write(key_ + 1); }

  /// Reads all memory, and keeps the first fault of this or any earlier pass.
  Fault verify(bool inverts) {
    Findings all{};
    CheckPattern check{{}, key_, inverts};
    check.init(all);
    for (const Chunk& chunk : chunks_) {
      check.chunk = chunk;
      Findings findings{};
      Kokkos::parallel_reduce("assay::memory::check", range_of(chunk), check, findings);
      check.join(all, findings);
    }
    if (!fault_ && all.right != words_) fault_ = describe(all);
    if (inverts) key_ = ~key_;
    return fault_;
  }

 private:
  static detail::Range<Backend> range_of(const Chunk& chunk) {
    return {0, std::ssize(chunk.words)};
  }

  void write(Word key) {
    for (const Chunk& chunk : chunks_) {
      Kokkos::parallel_for("assay::memory::write", range_of(chunk), WritePattern{chunk, key});
    }
  }

  [[nodiscard]] std::string describe(const Findings& findings) const {
    std::ostringstream text;
    if (findings.first_bad < words_) {
      text << "the word at byte offset " << findings.first_bad * sizeof(Word) << " is 0x"
           << std::hex << findings.read << ", expected 0x" << pattern(findings.first_bad, key_)
           << std::dec << "; ";
    }
    text << findings.right << " of " << words_ << " words are right";
    return text.str();
  }

  Index words_;
  std::vector<Chunk> chunks_;
  Index patterns_ = 0;
  Word key_ = 0;
  Fault fault_;
};

}  // namespace assay::bench::memory
