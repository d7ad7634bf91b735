#pragma once

// Launching the tasks of a sum or a scan, in the floating-point environment that its order needs.

#include <assay/detail/float_environment.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/space_facts.hpp>

#include <utility>

namespace assay::detail {

/// Gives an environment to the calling thread, and to the tasks that it launches with run_tasks,
/// until the end of the scope.
class TaskEnvironment {
 public:
  explicit TaskEnvironment(Environment wanted)
      : scope_(wanted), outer_(std::exchange(current(), wanted)) {}
  ~TaskEnvironment() { current() = outer_; }

  static Environment& current() {
    thread_local Environment environment = Environment::callers;
    return environment;
  }

 private:
  EnvironmentScope scope_;
  Environment outer_;
};

/// Calls `task(i)` for each i below `tasks`. A host's thread takes a stretch of them, so that it
/// looks at its environment only once.
template <class Exec, class Task>
void run_tasks(const char* label, const Exec& exec, Index tasks, const Task& task) {
  if constexpr (is_synchronous<Exec>) {
    // A lone task is not worth waking other threads for.
    if (tasks == 1) return task(0);
  }
  if constexpr (is_host<Exec>) {
    const Index threads = lesser(tasks, exec.concurrency());
    const Environment environment = TaskEnvironment::current();
    Kokkos::parallel_for(label, task_range(exec, threads), [=](Index thread) {
      const EnvironmentScope scope(environment);
      const Index end = tasks * (thread + 1) / threads;
      for (Index i = tasks * thread / threads; i < end; ++i) task(i);
    });
  } else {
    Kokkos::parallel_for(label, task_range(exec, tasks), task);
  }
}

}  // namespace assay::detail
