"""`shrinkage-lab serve`."""

import argparse
import errno
import gc
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..framework.errors import UserError
from ..server.network import network_addresses
from ..server.options import ServerOptions

if TYPE_CHECKING:
    from ..course.watching import Source


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def _prefix(text: str) -> str:
    if not re.fullmatch(r"[\w.~/-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path such as /courses/lab")
    return "".join(f"/{step}" for step in text.split("/") if step)


def _origins(text: str) -> list[str]:
    origins = text.replace(",", " ").split()
    for origin in origins:
        if not re.fullmatch(r"[\w.*-]+(:\d+)?", origin):
            raise argparse.ArgumentTypeError(f"{origin!r} is not HOST or HOST:PORT")
    return origins


def _redis(text: str) -> str:
    if text:
        from redis.asyncio.connection import parse_url

        try:
            parse_url(text)
        except ValueError:  # the text is not repeated, as it may hold a password
            raise argparse.ArgumentTypeError("give an address such as redis://HOST:6379") from None
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def setting(flag: str, default: object, meaning: str, parse: Callable[[str], object], metavar: str) -> None:
        variable = "SHRINKAGE_LAB_" + flag.replace("-", "_").upper()
        text = os.environ.get(variable) or str(default)
        parser.add_argument(f"--{flag}", default=text, type=parse, metavar=metavar, help=f"{meaning} [{variable}]")

    setting(
        "port",
        ServerOptions.port,
        f"default {ServerOptions.port}; 0 takes any free port",
        _whole_number(0, 65535),
        "PORT",
    )
    setting("host", "", "the address to listen on; by default only this machine", str, "HOST")
    setting("workers", ServerOptions.workers, "processes that compute; one for each core", _whole_number(1, 64), "N")
    setting("prefix", "", "serve under this path", _prefix, "PATH")
    setting("max-visitors", ServerOptions.max_visitors, "beyond this many, say busy", _whole_number(1, 10**6), "N")
    parser.add_argument(
        "--allow-origin",
        action="extend",
        type=_origins,
        metavar="HOST[:PORT]",
        help="let pages from this origin connect too; may be repeated [SHRINKAGE_LAB_ALLOW_ORIGIN]",
    )
    setting("redis", "", "share live rooms with other replicas through Redis or Valkey", _redis, "URL")
    setting("course", "", "a course folder, which is read again after each edit", str, "FOLDER")
    parser.add_argument(
        "--quiz",
        action="append",
        metavar="FILE",
        help="add a TOML file of questions; may be repeated [SHRINKAGE_LAB_QUIZ]",
    )
    parser.add_argument("--share", action="store_true", help="let your network in, and print a QR code for it")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _options(args: argparse.Namespace) -> ServerOptions:
    host = args.host or ("0.0.0.0" if args.share else ServerOptions.host)
    shared_at: list[str] = []
    if args.share:
        shared_at = network_addresses() if host == "0.0.0.0" else [host]
        if not shared_at:
            raise UserError("--share found no network. Join the room's Wi-Fi first")
    origins = args.allow_origin or _origins(os.environ.get("SHRINKAGE_LAB_ALLOW_ORIGIN", ""))
    return ServerOptions(
        host,
        args.port,
        args.workers,
        args.prefix,
        origins,
        args.max_visitors,
        not args.no_browser,
        shared_at,
        args.redis,
    )


def _source(args: argparse.Namespace) -> "Source":
    from ..course.watching import Source

    files = args.quiz or filter(None, [os.environ.get("SHRINKAGE_LAB_QUIZ")])
    return Source(Path(args.course) if args.course else None, [Path(file) for file in files])


def run(args: argparse.Namespace) -> int:
    gc.disable()  # until the server is up: loading makes little garbage, and the search takes a third of the time
    try:
        from ..server.run import serve  # slow to import, which `fit` and `--help` can do without

        serve(options := _options(args), _source(args))
    except KeyboardInterrupt:  # before the server had taken the signal over
        return 0
    except (UserError, argparse.ArgumentTypeError) as refusal:
        sys.exit(f"shrinkage-lab: {refusal}")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"shrinkage-lab: port {args.port} is taken. Stop what uses it, or add --port {args.port + 1}")
        sys.exit(f"shrinkage-lab: cannot listen on {options.host} port {options.port}: {error.strerror}")
    finally:
        gc.enable()
