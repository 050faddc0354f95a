"""From a CSV file to a cross-validated lasso: Shrinkage Lab beside plain_fit.py, a pandas + LassoCV script.

    python benchmarks/own_data.py [FILE…]     a simulated table, and any whose response is the last column
    python benchmarks/own_data.py --crowd     instead: one worker's memory while 25 upload 49 MB at once

Each route does 10 folds on a grid of 100 λ. The routes take turns, and medians are compared with the faster of the
script's two. They are timed twice: as whole processes, and with start-up left out. Then the script and the command run
in this process, and the page is already open in Chromium; its time runs from the choice of the file to the first frame
of the screen that has the fit.
"""

import argparse
import asyncio
import contextlib
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import plain_fit
from bare_chromium import bare_chromium
from harness import HERE, SocketClient, megabytes, print_setting, print_table, running_server
from sklearn.linear_model import Lasso
from threadpoolctl import ThreadpoolController

from shrinkage_app.commands import fit as fit_command
from shrinkage_core.datasets import chain_inputs

RUNS = 5
FIRST_PIECE, PIECE = 250_000, 4_000_000  # as the page sends a file
MOST_MEGABYTES = 2_000  # what docs/data-page.md allows a worker
BLAS = ThreadpoolController().select(user_api="blas")
Fit = tuple[float, np.ndarray]  # the chosen λ, and the coefficients in the data's units
Route = Callable[[Path], tuple[float, Fit | None]]  # with the seconds that it took


def write_table(path: Path, rows: int, inputs: int) -> None:
    rng = np.random.default_rng(0)
    X = chain_inputs(rng, rows, inputs, 0.5)
    y = X[:, [0, 1, 4]] @ [3, 1.5, 2] + 3 * rng.standard_normal(rows)
    header = ",".join([*(f"x{number}" for number in range(1, inputs + 1)), "y"])
    np.savetxt(path, np.column_stack([X, y]), fmt="%.4f", delimiter=",", header=header, comments="")


def script_on_one_thread(path: Path) -> Fit:
    with BLAS.limit(limits=1):
        return plain_fit.fit(path)


def fit_arguments(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        return [str(path), "--target", file.readline().rpartition(",")[2].strip('"\r\n'), "--json"]


def command(path: Path) -> Fit:
    parser = argparse.ArgumentParser()
    fit_command.add_arguments(parser)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        fit_command.run(parser.parse_args(fit_arguments(path)))
    record = json.loads(printed.getvalue())
    return record["lambda"], np.array(list(record["coef"].values()))


def timed(route: Callable[[Path], Fit]) -> Route:
    def run(path: Path) -> tuple[float, Fit]:
        start = time.perf_counter()
        fit = route(path)
        return time.perf_counter() - start, fit

    return run


@contextlib.contextmanager
def open_page() -> Iterator[Route]:
    with running_server() as server, bare_chromium(server.url + "data") as page:
        page.evaluate(Path(__file__).with_name("own_data.js").read_text(encoding="utf-8"))

        def upload(path: Path) -> tuple[float, Fit]:
            page.choose_file("#file", path)
            seconds, lam, coef = page.evaluate("nextResult()")
            time.sleep(0.2)  # for what the page asks for afterwards
            return seconds, (lam, np.array(coef))

        yield upload


def process(arguments: Callable[[Path], list[str]], **environment: str) -> Route:
    def run(path: Path) -> tuple[float, None]:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, *arguments(path)], env=os.environ | environment, capture_output=True, check=True
        )
        return time.perf_counter() - start, None

    return run


def error(path: Path, fit: Fit) -> str:
    """The largest gap to a fully converged lasso at the same λ."""
    X, y, scale = plain_fit.standardised(path)
    return f"{np.abs(Lasso(alpha=fit[0], tol=1e-12, precompute=True).fit(X, y).coef_ / scale - fit[1]).max():.0e}"


def compare(path: Path, peers: list[Route], ours: dict[str, Route], is_plain: bool) -> Iterator[list[str]]:
    routes = [*peers, *ours.values()]
    fits = [route(path)[1] for route in routes]  # also the warm-up
    times = [
        statistics.median(runs) for runs in zip(*([it(path)[0] for it in routes] for _ in range(RUNS)), strict=True)
    ]
    peer = min(times[: len(peers)])
    for name, seconds, fit in zip(ours, times[len(peers) :], fits[len(peers) :], strict=True):
        errors = f"{error(path, fit)}; {error(path, fits[0])}" if fit and is_plain else ""
        yield [path.stem, name, f"{seconds:.2f} s", f"{peer:.2f} s", f"{peer / seconds:.1f}×", errors]


def main(files: list[str]) -> None:
    warnings.filterwarnings("ignore", module="sklearn")
    print_setting()
    script = partial(process, lambda path: [str(HERE / "plain_fit.py"), str(path)])
    whole = {"The command, whole": process(lambda path: ["-m", "shrinkage_app", "fit", *fit_arguments(path)])}
    rows = []
    with tempfile.TemporaryDirectory() as folder, open_page() as page:
        write_table(simulated := Path(folder, "100,000 × 50.csv"), 100_000, 50)
        for path in [simulated, *(Path(file).resolve() for file in files)]:
            started = {"The page": page, "The command, started": timed(command)}
            rows += compare(path, [timed(plain_fit.fit), timed(script_on_one_thread)], started, path == simulated)
            rows += compare(path, [script(), script(OMP_NUM_THREADS="1")], whole, False)
    print_table(["Table", "Route", "Ours", "The script", "Script / ours", "Error: ours; the script's"], rows)


async def upload_and_fit(client: SocketClient, content: bytes) -> str:
    for offset in [0, *range(FIRST_PIECE, len(content), PIECE)]:
        end, values = (
            offset + (PIECE if offset else FIRST_PIECE),
            {"upload": "a", "size": len(content), "offset": offset},
        )
        name, more = ("receive", {}) if end < len(content) else ("open_upload", {"reading": {}})
        reply = await client.ask("data", name, content[offset:end], **values, **more)
        if "error" in reply:
            return "refused"
    return "fitted" if "result" in await client.ask("data", "fitted", data="own", upload="a") else "not fitted"


async def crowd() -> int:
    with tempfile.TemporaryDirectory() as folder, running_server("--workers", 1) as server:
        write_table(path := Path(folder, "table.csv"), 1_000, 50)
        small = path.read_bytes()
        header, _, rows = small.partition(b"\n")
        content = header + b"\n" + rows * (49 * 2**20 // len(rows))
        await upload_and_fit(first := await SocketClient.connect(server.url), small)  # loads the libraries
        first.close()
        used = [megabytes(server)]
        clients = [await SocketClient.connect(server.url) for _ in range(25)]
        uploads = asyncio.gather(*(upload_and_fit(client, content) for client in clients))
        while not uploads.done():
            used.append(await asyncio.to_thread(megabytes, server))
            await asyncio.sleep(0.02)
        for client in clients:
            client.close()
        await asyncio.sleep(5)
        sizes = [f"{size:,.0f} MB" for size in (used[0], max(used), megabytes(server))]
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in Counter(uploads.result()).items())
    print_table(["25 uploads of 49 MB", "Before", "Peak", "After they leave"], [[outcomes, *sizes]])
    return int(max(used) > MOST_MEGABYTES)


if __name__ == "__main__":
    if "--crowd" in sys.argv:
        sys.exit(asyncio.run(crowd()))
    main(sys.argv[1:])
