// Programs that make, share, convert, resize and drop Views. Every element ends once, when the last
// owner of its memory does, and every allocation is freed once.

#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>

#include <memory>
#include <numeric>

#include "kokkos/support/events.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test::memory {
namespace {

constexpr int fresh_value = 5;

/// As it ends it adds one to a counter, if it was given one. A copy gets only its value.
struct Life {
  int value = fresh_value;
  int* endings = nullptr;

  Life() = default;
  KOKKOS_FUNCTION Life(const Life& other) : value(other.value) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  KOKKOS_FUNCTION Life& operator=(const Life& other) {
    value = other.value;
    return *this;
  }
  KOKKOS_FUNCTION ~Life() {
    if (endings != nullptr) Kokkos::atomic_add(endings, 1);
  }
};

/// The model of an allocation, which the models of its Views share as those share the allocation.
struct Block {
  std::vector<int> values;
  int* ended;

  Block(std::vector<int> its_values, int* count) : values(std::move(its_values)), ended(count) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() { *ended += static_cast<int>(values.size()); }
};

/// A View beside its model.
template <class Exec>
struct Slot {
  Kokkos::View<Life*, Exec> view;
  std::shared_ptr<Block> block;
  Index first = 0, length = 0;

  [[nodiscard]] std::vector<int> values() const {
    if (!block) return {};
    return {block->values.begin() + first, block->values.begin() + first + length};
  }
};

/// Another kind of owner beside its model.
struct Keeper {
  std::shared_ptr<void> owner;
  std::shared_ptr<Block> block;
};

/// Copies the values out. If it has a counter, it then gives each element that, and a new value.
struct Visit {
  Life* elements;
  int* out;
  int* endings;
  int first_value;

  KOKKOS_FUNCTION void operator()(Index i) const {
    out[i] = elements[i].value;
    if (endings == nullptr) return;
    elements[i].value = first_value + static_cast<int>(i);
    elements[i].endings = endings;
  }
};

template <class Exec>
class Program {
 public:
  explicit Program(Case& c) : c_(c), endings_(c, 1, 0) {}

  void take_step(const std::string& number) {
    const std::string_view action = c_.word(
        "step" + number, {"nothing", "make", "copy", "move", "slice", "swap", "resize", "realloc",
                          "mirror", "convert", "unmanaged", "drop", "drop_other"});
    if (action == "nothing") return;
    Slot<Exec>& to = slots_[c_.one_of("to" + number, {0, 1, 2})];
    const auto source = [&]() -> Slot<Exec>& {
      return slots_[c_.one_of("from" + number, {0, 1, 2})];
    };
    if (action == "make") make(to, c_.one_of("length" + number, {6, 0, 300}));
    if (action == "copy") to = source();
    if (action == "move") move(source(), to);
    if (action == "slice") slice(source(), to);
    if (action == "swap") std::swap(to, source());
    if (action == "resize" || action == "realloc")
      change_length(to, action,
                    c_.flag("grows" + number) || to.length == 0 ? to.length + 3 : to.length / 2);
    if (action == "mirror") mirror(source(), to);
    if (action == "convert" && to.block) keeper_ = {converted(to.view, number), to.block};
    if (action == "unmanaged")
      keeper_ = {std::make_shared<Unmanaged<const Life*, Exec>>(to.view), nullptr};
    if (action == "drop") to = {};
    if (action == "drop_other") keeper_ = {};
    check();
  }

  void make(Slot<Exec>& slot, Index length) {
    slot.view = View(std::string(label), length);
    adopt(slot, std::vector(length, fresh_value));
  }

  void start() { make(slots_[0], 6); }

  void end() {
    for (Slot<Exec>& slot : slots_) slot = {};
    keeper_ = {};
    check();
  }

 private:
  using View = Kokkos::View<Life*, Exec>;
  static constexpr char label[] = "assay::test::owned";

  std::vector<int> visit(const View& view, int* endings) {
    const Array<int> out(c_, view.extent_int(0), unwritten);
    Kokkos::parallel_for("assay::test::visit", Range<Exec>(0, out.size()),
                         Visit{view.data(), out.data(), endings, next_value_});
    return out.read();
  }

  /// Checks the contents of a new allocation, and gives it its model.
  void adopt(Slot<Exec>& slot, std::vector<int> values) {
    expect_equal("the elements of a new allocation", visit(slot.view, endings_.data()), values);
    std::iota(values.begin(), values.end(), next_value_);
    next_value_ += 1000;
    slot.first = 0;
    slot.length = std::ssize(values);
    slot.block = std::make_shared<Block>(std::move(values), &ended_);
    blocks_.push_back(slot.block);
  }

  static void move(Slot<Exec>& from, Slot<Exec>& to) {
    Slot<Exec> moved = std::move(from);
    from = {};
    to = std::move(moved);
  }

  static void slice(const Slot<Exec>& from, Slot<Exec>& to) {
    const Index half = from.length / 2;
    to = {Kokkos::subview(from.view, Kokkos::make_pair(half, from.length)), from.block,
          from.first + half, from.length - half};
  }

  void change_length(Slot<Exec>& slot, std::string_view call, Index length) {
    std::vector<int> values = call == "resize" ? slot.values() : std::vector<int>();
    values.resize(length, fresh_value);
    if (!slot.block) return make(slot, length);  // It would have no label.
    call == "resize" ? Kokkos::resize(slot.view, length) : Kokkos::realloc(slot.view, length);
    adopt(slot, values);
  }

  void mirror(const Slot<Exec>& from, Slot<Exec>& to) {
    if (!from.block) return;
    const std::vector values(from.length, fresh_value);
    to.view = Kokkos::create_mirror(Exec(), from.view);
    adopt(to, values);
  }

  std::shared_ptr<void> converted(const View& view, const std::string& number) {
    const std::string_view kind =
        c_.word("into" + number, {"const", "strided", "dyn_rank", "offset"});
    if (kind == "const") return std::make_shared<typename View::const_type>(view);
    if (kind == "strided")
      return std::make_shared<Kokkos::View<Life*, Kokkos::LayoutStride, Exec>>(view);
    if (kind == "dyn_rank") return std::make_shared<Kokkos::DynRankView<Life, Exec>>(view);
    return std::make_shared<Kokkos::Experimental::OffsetView<Life*, Exec>>(
        view, Kokkos::Array<std::int64_t, 1>{-2});
  }

  void check() {
    expect_equal("the elements that have ended", endings_.read()[0], ended_);
    const auto is_ours = [](const ToolEvent& event) { return event.label.starts_with(label); };
    expect_count("the allocations that live",
                 std::ranges::count_if(recorder_.live_allocations(), is_ours),
                 std::ranges::count(blocks_, false, &std::weak_ptr<Block>::expired));
    for (const Slot<Exec>& slot : slots_) {
      expect_count("use_count()", slot.view.use_count(), slot.block.use_count());
      expect_equal("a View's elements", visit(slot.view, nullptr), slot.values());
    }
  }

  Case& c_;
  Array<int> endings_;
  EventRecorder recorder_{EventRecorder::Watch::allocations};
  int ended_ = 0;
  int next_value_ = 1000;
  std::vector<std::weak_ptr<Block>> blocks_;
  Slot<Exec> slots_[3];
  Keeper keeper_;
};

ASSAY_TEST_SUITE(KokkosMemoryOwnership, Backends);

ASSAY_PROPERTY(KokkosMemoryOwnership, ElementsEndOnceWithTheLastOwnerOfTheirMemory, 150) {
  Program<Exec> program(c);
  program.start();
  for (Index step = 1, steps = c.between("steps", 1, 12, {3, 12}); step <= steps; ++step)
    program.take_step(std::to_string(step));
  program.end();
}

#if KOKKOS_VERSION >= 40401  // The first with SequentialHostInit.
/// Kokkos's realloc does not compile for such a View.
ASSAY_PROPERTY(KokkosMemoryOwnership, AViewOfViewsFreesThemAll, 20) {
  using Inner = Kokkos::View<int*, Exec>;
  const Index length = c.one_of("length", {3, 0, 100});
  const std::string_view change = c.word("change", {"none", "grow", "shrink"});
  expect_no_leak([&] {
    const Inner shared("assay::test::shared", 1);
    {
      Kokkos::View<Inner*, Kokkos::HostSpace> outer(
          Kokkos::view_alloc("assay::test::outer", Kokkos::SequentialHostInit), length);
      for (Index i = 0; i < length; ++i)
        outer(i) = i % 2 == 0 ? shared : Inner("assay::test::inner", i);
      const auto on_host = Kokkos::view_alloc(Kokkos::SequentialHostInit);
      if (change == "grow") Kokkos::resize(on_host, outer, length + 2);
      if (change == "shrink") Kokkos::resize(on_host, outer, length / 2);

      const Index kept = change == "shrink" ? length / 2 : length;
      const Index sharers = (kept + 1) / 2;
      expect_count("use_count() of an inner View", shared.use_count(), 1 + sharers);
    }
    expect_count("use_count() after the outer View", shared.use_count(), 1);
  });
}
#endif

}  // namespace
}  // namespace assay::test::memory
