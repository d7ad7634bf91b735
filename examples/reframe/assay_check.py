"""A ReFrame check that runs an installed Assay on every rank and fails unless all pass.

reframe -c assay_check.py -S bin_dir=/opt/assay/bin -r --performance-report
"""

import json
import shlex
import statistics
from pathlib import Path
from typing import Any

import reframe as rfm
import reframe.utility.sanity as sn
import reframe.utility.typecheck as typ
from reframe.core.builtins import run_before, sanity_function, variable

RESULTS = "results"
VERDICT = "verdict.txt"
HOSTS = "hosts.txt"


def median_bandwidths(result: Path) -> dict[str, float]:
    """The GB/s of each row that counts bytes, by its name. A file of tests has none."""
    repetitions: dict[str, list[float]] = {}
    for entry in json.loads(result.read_text(encoding="utf-8")).get("benchmarks", []):
        if entry["run_type"] == "iteration" and "bytes_per_second" in entry:
            repetitions.setdefault(entry["run_name"], []).append(entry["bytes_per_second"] / 1e9)
    return {name: statistics.median(rates) for name, rates in repetitions.items()}


@rfm.simple_test
class AssayCheck(rfm.RunOnlyRegressionTest):
    descr = "Kokkos gives right results, and no rank lags the others"
    valid_systems = ["*"]
    valid_prog_environs = ["*"]
    sourcesdir = None
    exclusive_access = True
    time_limit = "20m"
    env_vars = {"OMP_PROC_BIND": "spread", "OMP_PLACES": "threads"}
    keep_files = [RESULTS, VERDICT]

    #: The folder that holds Assay's three programs.
    bin_dir = variable(str)
    #: The conformance tests to run first, as GoogleTest's filter. None are run if it is empty.
    test_filter = variable(str, value="Kokkos*")
    #: More flags for assay_perf_tests.
    flags = variable(typ.List[str], value=[])
    #: More flags for assay_report fleet, such as --baseline=FILE or --settings=FILE.
    report_flags = variable(typ.List[str], value=[])
    #: The rows, less their size, whose slowest rank goes to ReFrame's performance log.
    logged_rows = variable(
        typ.List[str],
        value=["stream/triad/kokkos/double", "stream/triad/tuned/double", "scan/sum/tuned/double"],
    )

    @run_before("run")
    def set_commands(self) -> None:
        # ReFrame tells the launcher of the tasks only after this hook.
        for option in ("num_tasks", "num_tasks_per_node", "num_cpus_per_task"):
            setattr(self.job, option, getattr(self, option))
        launcher = self.job.launcher.run_command(self.job)
        # Slurm's name for a host is the one to drain. Another launcher may copy it to all hosts.
        name = "$SLURMD_NODENAME" if launcher.startswith("srun") else "$(uname -n)"
        out = f"--assay_out_dir={RESULTS}"
        tests = [f"{self.bin_dir}/assay_unit_tests", out, f"--gtest_filter={self.test_filter}"]
        rank = [f"export ASSAY_HOST_NAME={name}"]
        rank += [shlex.join(tests)] if self.test_filter else []
        rank += [shlex.join([f"{self.bin_dir}/assay_perf_tests", out, *self.flags])]
        # A launcher may end all ranks when one fails, and the report is what judges them.
        rank += ["true"]

        # ReFrame writes these into a shell script as they are.
        self.prerun_cmds = [f"mkdir {RESULTS}", f"{launcher} sh -c 'echo {name}' > {HOSTS}"]
        self.executable = "sh"
        self.executable_opts = ["-c", shlex.quote("; ".join(rank))]
        report = [f"{self.bin_dir}/assay_report", "fleet", RESULTS, f"--expect={self.num_tasks}"]
        report += [f"--expect={HOSTS}", f"--html={RESULTS}/fleet.html"]
        report += [f"--failed-hosts={RESULTS}/drain.txt", f"--rerun-hosts={RESULTS}/rerun.txt"]
        self.postrun_cmds = [f"{shlex.join(report + self.report_flags)} > {VERDICT} 2>&1"]

    def result_files(self) -> list[Path]:
        return sorted(Path(self.stagedir, RESULTS).glob("*.json"))

    @sanity_function
    def every_rank_passes(self) -> Any:
        verdict = Path(self.stagedir, VERDICT).read_text(encoding="utf-8").splitlines()[-1]
        # If a program started on no rank, the report has nothing to miss it by.
        is_of_tests = [file.name.endswith(".tests.json") for file in self.result_files()]
        has_tests, has_benchmarks = any(is_of_tests), not all(is_of_tests)
        return sn.all(
            [
                sn.assert_found_s(r"^PASS", verdict, "{1}"),
                sn.assert_true(has_tests or not self.test_filter, "the tests left no result"),
                sn.assert_true(has_benchmarks, "the benchmarks left no result"),
            ]
        )

    @run_before("performance")
    def log_slowest_ranks(self) -> None:
        slowest: dict[str, float] = {}
        for result in self.result_files():
            for name, rate in median_bandwidths(result).items():
                if name.rpartition("/")[0] in self.logged_rows:
                    slowest[name] = min(rate, slowest.get(name, rate))
        self.perf_variables = {
            name: sn.make_performance_function(sn.defer(rate), "GB/s")
            for name, rate in slowest.items()
        }
