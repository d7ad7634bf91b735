// The known defects of Kokkos. The tables of docs/known-defects.md are printed from this one.

#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

constexpr int not_fixed = 0;
constexpr std::string_view hosts = "OpenMP, Threads, Serial";

// Each has its id, backends, the version that fixed it, its upstream number, what goes wrong, what
// to do, and perhaps its effect and the first version with it.
constexpr KnownDefect table[] = {
    // Range and MDRange
    {"range-ends-near-the-index-limit", "Cuda, OpenMP, Threads", not_fixed, "",
     "A RangePolicy that ends within a chunk per thread, or a GPU's block, of the largest value of "
     "its index type runs indices outside the range, or hangs.",
     "Use an IndexType with room to spare.", Effect::may_crash},
    {"range-beyond-32-bits-repeats", "Cuda, HIP", 40600, "7797",
     "A parallel_for over 2^32 indices or more runs some of them several times, or all but hangs.",
     "Split the range into launches of at most 2^31 indices."},
    {"mdrange-ends-near-the-index-limit", "all", not_fixed, "",
     "An MDRangePolicy that ends within a tile of the largest value of its index type runs indices "
     "outside the range. On hosts, that type is always 64 bits wide.",
     "Use an IndexType with room to spare.", Effect::may_crash},
    {"mdrange-tiles-below-zero", hosts, 50200, "9102",
     "An MDRangePolicy runs past its end in a dimension whose upper bound is at most the tile's "
     "size and whose last tile is partial. That takes a negative lower bound.",
     "Give no tiles, choose ones that divide the extent, or shift the bounds to start at 0."},
    {"mdrange-negative-bounds-unsigned", "Cuda", 50200, "3524",
     "An MDRangePolicy with the default index type, which is unsigned, silently skips indices if "
     "its bounds are Kokkos::Arrays and one is negative. In braces, such bounds are refused.",
     "Give the policy IndexType<int>."},
    {"mdrange-last-tile-above-64", "Cuda", 50100, "8239",
     "A parallel_for over an MDRangePolicy of rank 3 or more skips indices if the tile exceeds 64 "
     "in the last dimension, or at rank 6 in the last two together.",
     "Keep those tiles at 64 or below."},
    {"mdrange-last-tile-runs-nothing", "Cuda", 40500, "7235",
     "With such a tile as in mdrange-last-tile-above-64, nothing runs at all, even if the range is "
     "shorter than 64.",
     "Keep those tiles at 64 or below.", Effect::spoils_the_process},
    {"mdrange-outer-tile-above-64", "Cuda", not_fixed, "",
     "A parallel_for over an MDRangePolicy of rank 3 or more runs nothing, and reports no error, "
     "if the tile exceeds 64 in the dimension that varies slowest, or at rank 6 in the two "
     "slowest together.",
     "Keep those tiles at 64 or below.", Effect::spoils_the_process, 50100},
    {"mdrange-many-first-tiles-run-twice", "Cuda", 40600, "7724",
     "A parallel_for over an MDRangePolicy of rank 4 or more runs some indices twice if dimensions "
     "0 and 1 together have more than 65,535 tiles.",
     "Use larger tiles."},
    {"mdrange-many-tiles-run-twice", "Cuda", 50100, "",
     "A parallel_for over an MDRangePolicy of rank 5 or 6 runs some indices twice if dimensions 2 "
     "and 3 together, or 4 and 5, have more than 65,535 tiles.",
     "Put the long dimension first, or use larger tiles."},
    {"mdrange-tile-beyond-launch-bounds", "Cuda", 50100, "8103",
     "An MDRangePolicy whose tile, given or default, has more indices than its LaunchBounds has "
     "threads runs nothing, and reports no error.",
     "Give tiles that fit the bound.", Effect::spoils_the_process},

    // Teams
    {"threads-dynamic-teams", "Threads", not_fixed, "",
     "Under Schedule<Dynamic>, some teams run twice if the team size does not divide the number of "
     "threads. Later launches can go wrong too.",
     "Use the static schedule, or a team size that divides the number of threads.",
     Effect::spoils_the_process},
    {"team-scan-with-vector-lanes", "Cuda", not_fixed, "",
     "With a vector length above 1, team_scan and parallel_scan over a TeamThreadRange give wrong "
     "prefixes in teams larger than a warp, and team_scan adds its total once for each lane.",
     "Scan over a team's threads only with a vector length of 1."},
    {"team-scan-total-of-a-partial-warp", "Cuda", not_fixed, "",
     "The total of team_scan has only the last warp's values if the team size is above 32 and no "
     "multiple of it.",
     "Use a team size that is a multiple of 32."},
    {"vector-scan-ignores-begin", "Cuda, SYCL", not_fixed, "",
     "A parallel_scan over ThreadVectorRange(team, begin, end) runs from 0, whatever begin is.",
     "Scan from 0 to the length, and add begin in the body."},

    // Reductions
    {"min-max-of-infinities", "all", 50000, "8244",
     "The minimum of values that are all +infinity is the largest finite number, and the maximum "
     "of -infinities the lowest. The reducers with a location, and simd's reduce_min and "
     "reduce_max, do the same.",
     "Take a result of the largest finite number to mean that or infinity."},
    {"bitwise-and-starts-from-zero", "all", 50100, "8715",
     "BAnd gives 0 for any values, because its neutral element is 0 and not all ones.",
     "Reduce the complements with BOr, and take the complement of the result.",
     Effect::wrong_result, 40799},
    {"location-of-a-limit-is-lost", "all", 40500, "7330",
     "MinLoc, MaxLoc and MinMaxLoc give no location if the extreme is the type's own limit, as in "
     "the minimum of values that are all INT_MAX.",
     "Use MinFirstLoc or MaxFirstLoc, or check the location before you use it."},
    {"reduce-in-blocks-below-a-warp", "Cuda", 50000, "8443",
     "A reduction gives garbage if its block has fewer than 32 threads: under LaunchBounds below "
     "32, or with a result of more than about 1,400 bytes.",
     "Keep LaunchBounds at 32 or above, and split a large array of results.", Effect::may_crash},
    {"team-reduction-in-a-partial-warp", "Cuda", not_fixed, "",
     "A parallel_reduce over a TeamPolicy mixes in zeros if a team has fewer than 32 threads, "
     "their number is no power of two, and the league is larger than it. Sums survive that; "
     "products, minima and maxima do not.",
     "Use a team size that is a power of two, or at least 32."},
    {"empty-mdrange-reduction", "Cuda", not_fixed, "",
     "A parallel_reduce over an empty MDRangePolicy crashes if its result is in device memory, and "
     "does not call the functor's final().",
     "Don't launch it if an extent is 0.", Effect::may_crash},
    {"array-reduction-of-bytes", "Cuda", not_fixed, "",
     "A reduction to an array of one-byte values crashes if the array has more than 127 of them, "
     "and can go wrong if the range has more than 32,512 indices.",
     "Reduce in a wider type.", Effect::may_crash},
    {"combined-reduction-of-small-values", "Cuda", 50101, "8989",
     "A parallel_reduce with several results loses the last ones if together they are larger than "
     "4 bytes and no multiple of 4, such as three shorts. 4.7.03 has the fix too.",
     "Make one of the results an int."},
    {"values-lose-their-last-bytes", "Cuda", not_fixed, "",
     "Reductions, scans and a team's collectives lose the last bytes of a value that is larger "
     "than 4 bytes and no multiple of 4, such as five shorts.",
     "Declare the type alignas(4)."},

    // Scans
    {"scan-swaps-operands", "Cuda, SYCL, Threads", not_fixed, "",
     "parallel_scan calls join with its operands swapped, so an operation that is associative but "
     "does not commute gives wrong prefixes.",
     "Use assay::inclusive_scan, which keeps the order."},
    {"empty-scan-leaves-its-total", "Cuda, SYCL", not_fixed, "9319",
     "A parallel_scan over an empty range does not write its total.",
     "Set the total to zero before the call."},
    {"long-scan-of-small-values", "Cuda", not_fixed, "",
     "A parallel_scan of more than 16,384 values of 1 or 3 bytes gives wrong prefixes.",
     "Scan in a wider type."},
    {"scan-ignores-launch-bounds", "Cuda", not_fixed, "",
     "A parallel_scan under LaunchBounds below 128 runs nothing, reports no error, and returns an "
     "earlier total.",
     "Give a scan no LaunchBounds, or at least 128.", Effect::spoils_the_process},
    {"host-threads-mix-their-sums", "Cuda", 50200, "9291",
     "Scans that several host threads launch on one instance at once get each other's partial "
     "sums. Reductions get each other's results, mostly when the GPU is busy.",
     "Give each thread an instance of its own."},

    // Views, containers and instances
    {"fill-loses-negative-zero", "all", not_fixed, "",
     "deep_copy(view, -0.0) fills a contiguous View with +0.0.",
     "Fill it in a parallel_for if the sign matters.", Effect::wrong_result, 40700},
    {"fill-of-rank-7", "all", 40400, "",
     "deep_copy(view, value) of a rank-7 View that is not contiguous skips elements and writes "
     "outside the View, unless extents 2, 3 and 4 are equal.",
     "Fill it in a parallel_for.", Effect::spoils_the_process},
    {"dualview-resize-leaves-a-flag", "all", 50000, "8273",
     "After resize, a DualView whose two sides are one memory says that it needs a sync, even "
     "after one.",
     "Call clear_sync_state() after resize."},
    {"dualview-realloc-leaves-the-host", "Cuda, SYCL", not_fixed, "",
     "realloc of a DualView to the extents that it has clears the device's side alone, and then "
     "marks the two as in sync.",
     "Call modify_device() after it."},
    {"map-copy-keeps-its-old-size", "all", not_fixed, "",
     "After deep_copy into an UnorderedMap of the same capacity, its size() is what it was before, "
     "if that of the source has been asked for since its last change.",
     "Take the size from the source, or copy with create_copy_view.", Effect::wrong_result, 40400},
    {"dynrankview-layout-has-a-wrong-stride", "all", 50002, "8838",
     "With the View that is built on mdspan, the layout() of a DynRankView in LayoutRight has a "
     "wrong stride, so a view that is made from it reaches outside the memory.",
     "Make the new view from the extents.", Effect::wrong_result, 40700},
    {"partition-leaves-no-threads", "OpenMP", 50000, "8488",
     "partition_space aborts if a weight's share of the threads rounds down to none, although "
     "there are as many threads as instances.",
     "Choose weights that give each instance a whole thread.", Effect::may_crash},

    {"empty-padded-view-has-a-span", "all", 50000, "8460",
     "With the View that is built on mdspan, one with AllowPadding and an extent of 0 has a span "
     "of nearly 2^64, and damages the heap.",
     "Don't pad a View that may be empty.", Effect::spoils_the_process, 40700},
    {"dynrankview-of-a-view-has-a-wrong-span", "all", 50000, "8370",
     "With the View that is built on mdspan, a DynRankView made from a View in LayoutRight has "
     "wrong strides, and reaches outside the memory.",
     "Make it from the View's data() and extents.", Effect::wrong_result, 40700},
    {"largest-allocation-succeeds", "all", not_fixed, "",
     "kokkos_malloc of nearly 2^64 bytes, which is what a negative size becomes, returns a tiny "
     "block, and writes its header past the end.",
     "Check a size before it is converted to size_t.", Effect::spoils_the_process},
    {"realloc-of-no-bytes-throws", "all", not_fixed, "",
     "kokkos_realloc throws if it is given what kokkos_malloc returned for 0 bytes.",
     "Call kokkos_malloc where the pointer is null.", Effect::may_crash},

    // Graphs, and the caller's setting
    {"graph-sums-share-their-scratch", "Cuda, HIP", not_fixed, "9271",
     "Reductions in a graph that no edge orders get each other's partial sums.",
     "Put the reductions of a graph in a chain.", Effect::spoils_the_process},
    {"graph-drops-its-functors", "Cuda, HIP", 40600, "7619",
     "A graph does not keep its nodes, so Views that only their functors hold are freed before it "
     "runs.",
     "Keep the Views for as long as the graph."},
    {"a-throwing-copy-ends-counting", "all", 40400, "6289",
     "If the copy of a functor throws in a launch, the references to Views are no longer counted, "
     "so their memory is freed while they live.",
     "Don't go on after such an exception.", Effect::spoils_the_process},
    {"launches-from-two-threads-overlap", "OpenMP, Serial", 40400, "6151",
     "Kernels that two host threads launch on one instance run at once, and share its scratch "
     "memory.",
     "Launch from one thread at a time.", Effect::spoils_the_process},
    {"teams-in-a-larger-openmp-region", "OpenMP", 50000, "7368",
     "Teams that are launched inside an OpenMP region crash if the region has more threads than "
     "Kokkos.",
     "Launch outside the region, or let OpenMP nest.", Effect::spoils_the_process},

    {"hidden-symbols-see-one-thread", "OpenMP", 40401, "7284",
     "With a Kokkos in shared libraries, code that is compiled with -fvisibility=hidden has a "
     "global UniqueToken of one token, so a ScatterView writes outside its memory.",
     "Compile without that flag, or link Kokkos statically."},

    // Atomics and random numbers
    {"atomic-add-flushes-subnormals", "Cuda", not_fixed, "",
     "Atomic addition and subtraction of floats take subnormal values for zero, as the GPU's "
     "instruction does, although plain addition keeps them.",
     "Use double where values below 1.2e-38 matter."},
    {"random-integer-range-overflows", "all", 50200, "9216",
     "A signed integer drawn between start and end is not evenly spread if end - start does not "
     "fit its type.",
     "Draw an unsigned number, and add start.", Effect::may_crash},
    {"random-real-range-overflows", "all", not_fixed, "",
     "A float drawn from a range wider than 1.8e19, or a double from one wider than 9.7e288, can "
     "be infinite.",
     "Draw from 0 to 1, and scale the number."},

    // Algorithms and math
    {"extreme-element-by-comparator", "all", not_fixed, "",
     "min_element, max_element and minmax_element return an invalid iterator if their comparator "
     "orders the type's limits otherwise than < does, as a descending one does.",
     "Use max_element in the place of min_element with a descending comparator, and the reverse.",
     Effect::may_crash},
    {"reduce-mixes-in-a-zero", "all", not_fixed, "",
     "The algorithms reduce and transform_reduce with a user's operation mix in a zero if any "
     "thread gets no element: nearly always on a GPU. A maximum of negative numbers is then 0.",
     "Use parallel_reduce with a reducer."},
    {"unique-in-a-team-keeps-the-first", "all", not_fixed, "",
     "In a team, unique with a predicate keeps the first element of each run of equivalent ones. "
     "Its documentation says the last, which it keeps on an execution space.",
     "Use unique_copy, which keeps the last in both."},
    {"sort-of-a-part-with-infinities", "all", not_fixed, "",
     "sort(exec, view, begin, end) writes outside its bins, and usually crashes, if a key is "
     "infinite.",
     "Sort a subview.", Effect::spoils_the_process},
    {"simd-greater-is-reversed", "all", 50100, "8797",
     "With AVX-512, a > b and a >= b of simd<double> give b > a and b >= a.",
     "Write b < a and b <= a."},
    {"simd-masked-scatter-writes-zeros", "all", not_fixed, "",
     "partial_scatter_to and unchecked_scatter_to of a simd of one lane, as on a GPU or without "
     "vector instructions, write 0 where the mask is false.",
     "Store lane by lane.", Effect::wrong_result, 50100},
    {"simd-masked-store-needs-alignment", "all", 50200, "9184",
     "With AVX-512, simd_partial_store and simd_unchecked_store under a mask crash at an address "
     "that is not aligned to a whole vector, though their flag allows that.",
     "Store to aligned memory, or lane by lane.", Effect::spoils_the_process, 40799},
    {"simd-reduce-ignores-its-identity", "all", 40700, "8115",
     "With vector instructions, a reduction of a simd under a mask and with a user's operation "
     "starts from 0, and not from the identity that it is given.",
     "Use one of the standard library's operations, or reduce lane by lane.", Effect::wrong_result,
     40600},
};

constexpr Survey releases_surveyed[] = {{40301, "OpenMP, Threads, Serial"},
                                        {40701, "Cuda, OpenMP, Threads, Serial"},
                                        {50202, "Cuda, OpenMP"}};

}  // namespace

std::span<const KnownDefect> known_defects() { return table; }

std::span<const Survey> surveys() { return releases_surveyed; }

}  // namespace assay::test
