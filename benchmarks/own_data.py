"""From a CSV file to a cross-validated lasso: Shrinkage Lab beside a pandas + LassoCV script.

    python benchmarks/own_data.py
    python benchmarks/own_data.py --crowd     # instead: one worker's memory while 25 upload 49 MB at once

Start-up is left out: the script and the command run in this process, and the page is already open in Chromium, on a
server of its own. The page's time runs from the choice of the file until its figures are painted.
Each does 10 folds on a grid of 100 λ. The routes take turns, and medians are compared with the faster of the
script's two.
"""

import argparse
import asyncio
import contextlib
import io
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from bare_chromium import bare_chromium
from harness import SocketClient, megabytes, print_table, running_server
from sklearn.linear_model import Lasso, LassoCV
from sklearn.model_selection import KFold
from threadpoolctl import ThreadpoolController

from shrinkage_app.commands import fit as fit_command
from shrinkage_core.datasets import chain_inputs

# Rows, inputs, runs, and how many times faster ours must be.
CASES = [(500, 20, 21, 1.0), (100_000, 50, 5, 2.0)]
FIRST_PIECE, PIECE = 250_000, 4_000_000  # as the page sends a file
MOST_MEGABYTES = 2_000  # what docs/data-page.md allows a worker
BLAS = ThreadpoolController().select(user_api="blas")
Fit = tuple[float, np.ndarray]  # the chosen λ, and the coefficients in the data's units
Route = Callable[[Path], tuple[float, Fit]]  # with the seconds that it took


def write_table(path: Path, rows: int, inputs: int) -> None:
    rng = np.random.default_rng(0)
    X = chain_inputs(rng, rows, inputs, 0.5)
    y = X[:, [0, 1, 4]] @ [3, 1.5, 2] + 3 * rng.standard_normal(rows)
    header = ",".join([*(f"x{number}" for number in range(1, inputs + 1)), "y"])
    np.savetxt(path, np.column_stack([X, y]), fmt="%.4f", delimiter=",", header=header, comments="")


def standardised(path: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    frame = pd.read_csv(path)
    y, X = frame.pop("y").to_numpy(), frame.to_numpy()
    scale = X.std(axis=0)
    return X / scale, y, scale


def script(path: Path) -> Fit:
    X, y, scale = standardised(path)
    model = LassoCV(eps=1e-4, cv=KFold(10, shuffle=True, random_state=0)).fit(X, y)
    return model.alpha_, model.coef_ / scale


def script_on_one_thread(path: Path) -> Fit:
    with BLAS.limit(limits=1):
        return script(path)


def command(path: Path) -> Fit:
    parser = argparse.ArgumentParser()
    fit_command.add_arguments(parser)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        fit_command.run(parser.parse_args([str(path), "--target", "y", "--json"]))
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


PEERS = {"pandas + LassoCV": timed(script), "the same, one BLAS thread": timed(script_on_one_thread)}


def error(path: Path, fit: Fit) -> float:
    """The largest gap to a fully converged lasso at the same λ."""
    X, y, scale = standardised(path)
    return float(np.abs(Lasso(alpha=fit[0], tol=1e-12, precompute=True).fit(X, y).coef_ / scale - fit[1]).max())


def compare(routes: dict[str, Route]) -> int:
    missed = False
    print(f"{'table':<12}{'route':<28}{'ms':>8}{'speed':>8}{'wanted':>8}{'error':>10}")
    for rows, inputs, runs, wanted in CASES:
        with tempfile.TemporaryDirectory() as folder:
            write_table(path := Path(folder, "table.csv"), rows, inputs)
            errors = {name: error(path, route(path)[1]) for name, route in routes.items()}  # also the warm-up
            times: dict[str, list[float]] = {name: [] for name in routes}
            for _ in range(runs):
                for name, route in routes.items():
                    times[name].append(route(path)[0])
        medians = {name: statistics.median(seconds) for name, seconds in times.items()}
        fastest_peer = min(medians[name] for name in PEERS)
        for name, seconds in medians.items():
            speed, goal = fastest_peer / seconds, "" if name in PEERS else f"{wanted:g}x"
            missed |= name not in PEERS and speed < wanted
            shape = f"{rows:,}×{inputs}"
            print(f"{shape:<12}{name:<28}{seconds * 1000:>8.1f}{speed:>7.2f}x{goal:>8}{errors[name]:>10.0e}")
    return int(missed)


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
    with open_page() as page:
        sys.exit(compare({**PEERS, "shrinkage-lab fit": timed(command), "the page": page}))
