// A graph of any shape gives what its edges say, however often and wherever it is submitted.

#include <Kokkos_Graph.hpp>

#include <optional>

#include "kokkos/support/events.hpp"
#include "kokkos/support/instances.hpp"

namespace assay::test::graph {
namespace {

using Word = std::uint64_t;
using Kokkos::Experimental::create_graph;
template <class Exec>
using Node = Kokkos::Experimental::GraphNodeRef<Exec>;

/// What a node does. The cells are a matrix with a row for each node, after a first row of inputs.
/// A node reads its predecessors' rows and changes its own, so a wrong order gives other values.
struct Work {
  Word* cells;
  Index length;
  int row;
  /// A bit for each row that it reads.
  unsigned sources;

  KOKKOS_FUNCTION Word term(Index i) const {
    Word mixed = row + i;
    for (int source = 0; source < row; ++source) {
      if ((sources >> source & 1) != 0)
        mixed = 5 * mixed + cells[source * length + (i + 1) % length];
    }
    return mixed;
  }

  KOKKOS_FUNCTION void update(Index i) const {
    SlowStep{cells + row * length, 0}(i);
    cells[row * length + i] += term(i);
  }
};

/// It carries `Bytes` more, since backends launch functors of different sizes in different ways.
template <int Bytes>
struct OverRange {
  Work work;
  unsigned char ballast[Bytes] = {};

  explicit OverRange(const Work& its_work) : work(its_work) { ballast[Bytes - 1] = 1; }
  KOKKOS_FUNCTION void operator()(Index i) const {
    if (ballast[Bytes - 1] == 1) work.update(i);
  }
};

struct OverPairs {
  Work work;
  KOKKOS_FUNCTION void operator()(int pair, int half) const {
    if (2 * pair + half < work.length) work.update(2 * pair + half);
  }
};

template <class Exec>
struct OverTeams {
  Work work;
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    if (team.team_rank() == 0) work.update(team.league_rank());
  }
};

struct InOneThread {
  Work work;
  KOKKOS_FUNCTION void operator()() const {
    for (Index i = 0; i < work.length; ++i) work.update(i);
  }
};

struct SumOfTerms {
  Work work;
  KOKKOS_FUNCTION void operator()(Index i, Word& sum) const { sum += work.term(i); }
};

constexpr char node_label[] = "assay::test::node";

template <class NodeRef>
constexpr bool has_then = requires(NodeRef node, InOneThread body) { node.then(node_label, body); };

/// A host's node may reach the cells only where they are in its memory.
template <class Exec>
constexpr bool has_then_host =
    Kokkos::SpaceAccessibility<Kokkos::HostSpace, typename Exec::memory_space>::accessible &&
    requires(Node<Exec> node, InOneThread body) { node.then_host(node_label, body); };

/// What a capture node records: an ordinary launch.
template <class Exec>
struct LaunchOn {
  Work work;
  void operator()(const Exec& instance) const {
    Kokkos::parallel_for(node_label, Range<Exec>(instance, 0, work.length), OverRange<1>(work));
  }
};

template <class Exec>
constexpr bool has_capture =
    !Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible &&
    requires(Node<Exec> node, LaunchOn<Exec> body) { node.cuda_capture(Exec(), body); };

template <class Exec>
std::vector<std::string_view> kinds_of_node() {
  std::vector<std::string_view> kinds{"range",     "sum",        "mdrange",    "team",
                                      "600_bytes", "5000_bytes", "33000_bytes"};
  if (has_then<Node<Exec>>) kinds.emplace_back("then");
  if (has_then_host<Exec>) kinds.emplace_back("host");
  if (has_capture<Exec>) kinds.emplace_back("capture");
  return kinds;
}

struct Plan {
  std::string_view kind;
  int row;
  unsigned sources;
  /// A bit for each row whose node has ended before this one starts.
  unsigned ancestors;
};

std::vector<Plan> draw_plans(Case& c, const std::vector<std::string_view>& kinds) {
  std::vector<Plan> plans;
  for (int row = 1, rows = static_cast<int>(c.between("nodes", 0, 10, {1, 0, 4, 10})); row <= rows;
       ++row) {
    const std::string number = std::to_string(row);
    const std::string_view kind = kinds[c.choice("kind" + number, kinds)];
    // Bit 0 stands for node 1. The edges are the root, the last node, the first, and all.
    const Index all = (Index{1} << (row - 1)) - 1;
    const auto after =
        static_cast<unsigned>(c.between("after" + number, 0, all, {0, (all + 1) / 2, 1, all}));
    Plan plan{kind, row, after == 0 ? 1 : 2 * after, 2 * after};
    for (const Plan& earlier : plans) {
      if ((plan.sources >> earlier.row & 1) != 0) plan.ancestors |= earlier.ancestors;
    }
    plans.push_back(plan);
  }
  return plans;
}

bool has_unordered_sums(const std::vector<Plan>& plans) {
  unsigned sums = 0;
  for (const Plan& plan : plans) {
    if (plan.kind != "sum") continue;
    if ((sums & ~plan.ancestors) != 0) return true;
    sums |= 1U << plan.row;
  }
  return false;
}

template <class Exec>
Node<Exec> node_after(const Node<Exec>& last, std::string_view kind, const Work& work) {
  const Range<Exec> range(0, work.length);
  const auto length = static_cast<int>(work.length);
  if (kind == "sum") {
    return last.then_parallel_reduce(node_label, range, SumOfTerms{work},
                                     Unmanaged<Word, Exec>(work.cells + work.row * work.length));
  }
  if (kind == "mdrange") {
    const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> pairs({0, 0}, {(length + 1) / 2, 2});
    return last.then_parallel_for(node_label, pairs, OverPairs{work});
  }
  if (kind == "team") {
    return last.then_parallel_for(node_label, Kokkos::TeamPolicy<Exec>(length, 1),
                                  OverTeams<Exec>{work});
  }
  if constexpr (has_then<Node<Exec>>) {
    if (kind == "then") return last.then(node_label, InOneThread{work});
  }
  if constexpr (has_then_host<Exec>) {
    if (kind == "host") return last.then_host(node_label, InOneThread{work});
  }
  if constexpr (has_capture<Exec>) {
    if (kind == "capture") return last.cuda_capture(Exec(), LaunchOn<Exec>{work});
  }
  if (kind == "600_bytes") return last.then_parallel_for(node_label, range, OverRange<600>(work));
  if (kind == "5000_bytes") return last.then_parallel_for(node_label, range, OverRange<5000>(work));
  if (kind == "33000_bytes")
    return last.then_parallel_for(node_label, range, OverRange<33'000>(work));
  return last.then_parallel_for(node_label, range, OverRange<1>(work));
}

template <class Exec>
auto graph_of(const std::vector<Plan>& plans, Word* cells, Index length) {
  return create_graph<Exec>([&](const auto& root) {
    std::vector<Node<Exec>> nodes{root};
    for (const Plan& plan : plans) {
      std::optional<Node<Exec>> last;
      for (int source = 0; source < plan.row; ++source) {
        if ((plan.sources >> source & 1) == 0) continue;
        last =
            last ? Node<Exec>(Kokkos::Experimental::when_all(*last, nodes[source])) : nodes[source];
      }
      nodes.push_back(node_after<Exec>(*last, plan.kind, {cells, length, plan.row, plan.sources}));
    }
  });
}

/// The order of the plans is one that their edges allow.
void run_serially(const std::vector<Plan>& plans, std::vector<Word>& cells, Index length) {
  for (const Plan& plan : plans) {
    const Work work{cells.data(), length, plan.row, plan.sources};
    Word sum = 0;
    for (Index i = 0; i < length; ++i) {
      Word& cell = cells[plan.row * length + i];
      if (plan.kind == "sum") sum += work.term(i);
      if (plan.kind != "sum") cell = 3 * cell + work.term(i);
    }
    if (plan.kind == "sum") cells[plan.row * length] = sum;
  }
}

ASSAY_TEST_SUITE(KokkosGraph, Backends);

/// Before each submission a slow kernel changes the inputs, on the same instance and with no fence.
ASSAY_PROPERTY(KokkosGraph, RunsEachNodeOnceAfterItsPredecessors, 150) {
  const std::vector<Plan> plans = draw_plans(c, kinds_of_node<Exec>());
  const Index length = c.between("length", 1, 3000, {1, 33, 3000});
  const Index submissions = c.one_of("submissions", {1, 0, 3});
  std::vector<Word> expected((plans.size() + 1) * length, 1);
  const Array<Word> cells(c, expected);
  c.known_defect("graph-sums-share-their-scratch", has_unordered_sums(plans) && submissions > 0);

  auto graph = graph_of<Exec>(plans, cells.data(), length);
  if constexpr (requires { graph.instantiate(); }) {
    if (c.flag("instantiate")) graph.instantiate();
  }
  constexpr bool takes_an_instance = requires { graph.submit(Exec()); };
  const Exec instance = takes_an_instance ? draw_instance<Exec>(c) : Exec();
  for (int submission = 1; submission <= submissions; ++submission) {
    Kokkos::parallel_for("assay::test::step", Range<Exec>(instance, 0, length),
                         SlowStep{cells.data(), submission});
    if constexpr (takes_an_instance) {
      graph.submit(instance);
    } else {
      graph.submit();
    }
    for (Index i = 0; i < length; ++i) expected[i] = 3 * expected[i] + submission;
    run_serially(plans, expected, length);
  }
  expect_equal("the cells", cells.read(), expected);
}

template <class View>
struct CountInView {
  View owned;
  int* out;
  KOKKOS_FUNCTION void operator()(Index /*only*/) const { *out = ++owned(0); }
};

ASSAY_PROPERTY(KokkosGraph, KeepsItsFunctorsUntilItsLastCopyEnds, 4) {
  using View = Kokkos::View<int*, Exec>;
  const Index followers = c.one_of("later_nodes", {0, 1});
  const Array<int> out(c, 2, 0);
  const EventRecorder recorder(EventRecorder::Watch::allocations);
  const auto live_views = [&] {
    const std::vector<ToolEvent> live = recorder.live_allocations();
    return std::ranges::count(live, "assay::test::kept", &ToolEvent::label);
  };
  const auto counter = [&](Index position) {
    return CountInView<View>{View("assay::test::kept", 1), out.data() + position};
  };
  std::optional first = create_graph<Exec>([&](const auto& root) {
    const auto node = root.then_parallel_for(node_label, Range<Exec>(0, 1), counter(0));
    if (followers > 0) node.then_parallel_for(node_label, Range<Exec>(0, 1), counter(1));
  });
  std::optional copy = first;
  first.reset();
  c.known_defect("graph-drops-its-functors", live_views() == 0);
  expect_count("the Views that live with a graph", live_views(), 1 + followers);
  copy->submit();
  copy->submit();
  expect_equal("the counts", out.read(), {2, followers > 0 ? 2 : 0});
  copy.reset();
  expect_count("the Views that outlive it", live_views(), 0);
}

}  // namespace
}  // namespace assay::test::graph
