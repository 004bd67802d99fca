"""Measures the fuzz targets, and prints the tables of docs/performance.md. It needs Linux.

Every run starts from an empty working corpus and is limited by CPU time.
The exit status is 1 if a known mistake is missed or a target fails without one.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEEDS = (1, 2, 3)


@dataclass
class Problem:
    number: str
    slug: str
    mistakes: list[str]


@dataclass
class Run:
    status: int
    log: str
    cpu: float
    wall: float
    searching: float
    """The CPU time before any shrinking."""

    @property
    def executions(self) -> int:
        return int(re.findall(r"number_of_executed_units: *(\d+)", self.log)[-1])


def output(folder: Path, *command: str) -> str:
    return subprocess.check_output(command, cwd=folder, text=True)


def build(checkout: Path, *options: str) -> Path:
    """Returns the folder of the checkout's targets."""
    output(checkout, "cargo", "fuzz", "build", "-s", "none", *options)
    host = output(checkout, "rustc", "--print", "host-tuple").strip()
    return checkout / "fuzz" / "target" / host / "release"


def registered() -> list[Problem]:
    lines = output(ROOT, "cargo", "run", "--quiet", "--", "list", "--json").splitlines()
    return [
        Problem(it["problem"], it["slug"], [mistake["name"] for mistake in it["mistakes"]])
        for it in map(json.loads, lines)
    ]


def progress(process: int) -> tuple[float, bool]:
    """Its CPU time, and whether it is shrinking: a search has only libFuzzer's two threads."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(fields[17]) > 2


def fuzz(targets: Path, problem: Problem, seed: int, seconds: float, **settings: str) -> Run:
    """Runs the problem's own target, or else the one for all problems, narrowed to it."""
    own = targets / problem.slug
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        working = Path(folder, "working")
        working.mkdir()
        settings |= {"BANRYE_PROBLEM": problem.number, "BANRYE_CORPUS": f"{folder}/found"}
        inherited = {key: it for key, it in os.environ.items() if not key.startswith("BANRYE_")}
        target = own if own.exists() else targets / "problems"
        command = [str(target), f"-seed={seed}", "-print_final_stats=1", str(working)]
        start, caught = time.monotonic(), None
        child = subprocess.Popen(command, cwd=folder, env=inherited | settings, stderr=log)
        while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
            cpu, is_shrinking = progress(child.pid)
            if is_shrinking and caught is None:
                caught = cpu
            if cpu >= seconds:
                # libFuzzer ends after the execution in progress.
                os.kill(child.pid, signal.SIGUSR1)
                ended = os.wait4(child.pid, 0)
                break
            time.sleep(0.01)
        wall, (_, status, usage) = time.monotonic() - start, ended
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        cpu = usage.ru_utime + usage.ru_stime
        return Run(child.returncode, log.read(), cpu, wall, cpu if caught is None else caught)


def is_clean(run: Run) -> bool:
    if run.status != 0:
        print(run.log, file=sys.stderr)
    return run.status == 0


def speed(problems: list[Problem], seconds: float, before: Path, after: Path) -> bool:
    # A virtual machine's speed drifts, so the two targets share one core at one time.
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    print("| Problem | Before | Now | Ratio |")
    for problem in (it for it in problems if (before / it.slug).exists()):
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(fuzz, it, problem, SEEDS[0], seconds) for it in (before, after)]
        old, new = (run.result() for run in runs)
        if not (is_clean(old) and is_clean(new)):
            return False
        old_rate, new_rate = old.executions / old.cpu, new.executions / new.cpu
        print(
            f"| {problem.number} | {old_rate:,.0f} | {new_rate:,.0f} "
            f"| {new_rate / old_rate:.1f}× |",
            flush=True,
        )
    return True


def mistakes(problems: list[Problem], seconds: float, targets: Path, unaided: bool) -> bool:
    missed = 0
    settings = {"BANRYE_UNAIDED": "1"} if unaided else {}
    print(
        "| Problem | Runs | Caught | Median executions | Most executions "
        "| Most CPU to the catch | Slowest mistake | Most CPU with shrinking | Most by the clock |"
    )
    for problem in problems:
        runs = [
            (name, fuzz(targets, problem, seed, seconds, BANRYE_MISTAKE=name, **settings))
            for name in problem.mistakes
            for seed in SEEDS
        ]
        escaped = [name for name, run in runs if "\nsaved as " not in run.log]
        missed += len(escaped)
        counts = [run.executions for _, run in runs]
        slowest, longest = max(runs, key=lambda it: it[1].searching)
        print(
            f"| {problem.number} | {len(runs)} | {len(runs) - len(escaped)} "
            f"| {statistics.median_low(counts):,} | {max(counts):,} "
            f"| {longest.searching:.2f} s | {slowest} | {max(run.cpu for _, run in runs):.2f} s "
            f"| {max(run.wall for _, run in runs):.2f} s |",
            *(f"\n  missed: {name}" for name in escaped),
            flush=True,
        )
    return missed == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", nargs="+", metavar="NUMBER", help="all if left out")
    parser.add_argument("--seconds", type=float, default=5, help="of CPU time for each run")
    parser.add_argument("--edges", action="store_true", help="build with the feature `edges`")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--speed", type=Path, metavar="CHECKOUT", help="beside an older checkout")
    mode.add_argument("--mistakes", choices=["shipped", "unaided"], help="plant each in turn")
    args = parser.parse_args()
    problems = [it for it in registered() if it.number in (args.problems or [it.number])]
    targets = build(ROOT, *(["--features", "edges"] if args.edges else []))
    if args.speed:
        return 0 if speed(problems, args.seconds, build(args.speed.resolve()), targets) else 1
    return 0 if mistakes(problems, args.seconds, targets, args.mistakes == "unaided") else 1


if __name__ == "__main__":
    sys.exit(main())
