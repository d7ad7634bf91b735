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

/// Calls `run(task, begin, end)` on each of a host's threads, for its stretch of `tasks`. All tasks
/// of a space whose launches wait share this one launch, which takes long to compile.
template <class Exec, class Task, class Run>
void run_stretches(const char* label, const Exec& exec, Index tasks, const Task& task, Run run) {
  const Index threads = lesser(tasks, exec.concurrency());
  const Environment environment = TaskEnvironment::current();
  Kokkos::parallel_for(label, task_range(exec, threads), [=](Index thread) {
    const EnvironmentScope scope(environment);
    run(task, tasks * thread / threads, tasks * (thread + 1) / threads);
  });
}

template <class Task>
[[gnu::noinline]] void run_stretch(const void* task, Index begin, Index end) {
  for (Index i = begin; i < end; ++i) (*static_cast<const Task*>(task))(i);
}

/// Calls `task(i)` for each i below `tasks`. A host's thread takes a stretch of them, so that it
/// looks at its environment only once.
template <class Exec, class Task>
void run_tasks(const char* label, const Exec& exec, Index tasks, const Task& task) {
  if constexpr (is_synchronous<Exec>) {
    // A lone task is not worth waking other threads for.
    if (tasks == 1) return run_stretch<Task>(&task, 0, 1);
    run_stretches(label, exec, tasks, static_cast<const void*>(&task), &run_stretch<Task>);
  } else if constexpr (is_host<Exec>) {
    run_stretches(label, exec, tasks, task, [](const Task& own, Index begin, Index end) {
      run_stretch<Task>(&own, begin, end);
    });
  } else {
    Kokkos::parallel_for(label, task_range(exec, tasks), task);
  }
}

}  // namespace assay::detail
