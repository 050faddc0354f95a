"""From the command to the first page: `shrinkage-lab serve` beside plain_app.py under `panel serve`.

python benchmarks/start.py
"""

import statistics
import time

from harness import fetch, print_setting, print_table, running_baseline, running_server

RUNS = 7


def ours():
    start = time.perf_counter()
    with running_server() as server:
        fetch(server.url)
        return time.perf_counter() - start


def baseline():
    start = time.perf_counter()
    with running_baseline():  # which waits for its page
        return time.perf_counter() - start


def main():
    print_setting()
    runs = [(ours(), baseline()) for _ in range(1 + RUNS)][1:]
    own, other = map(statistics.median, zip(*runs, strict=True))
    print_table(
        ["Ours", "The baseline", "Baseline / ours"], [[f"{own:.2f} s", f"{other:.2f} s", f"{other / own:.1f}×"]]
    )


if __name__ == "__main__":
    main()
