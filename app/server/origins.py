"""Which pages may open a socket."""

import logging
import re
from collections.abc import Sequence
from functools import lru_cache

from bokeh.server.util import check_allowlist

log = logging.getLogger(__name__)

DEFAULT_PORTS = {"http": 80, "https": 443}


def is_allowed(origin: str, host: str, allowed: Sequence[str]) -> bool:
    """Browsers leave the default port out of `origin`, while a proxy's `host` and the `allowed` may spell it out."""
    if found := re.fullmatch(r"(https?)://([^/]+?)(?::(\d+))?", origin.lower()):
        scheme, name, port = found.groups()
        usual = str(DEFAULT_PORTS[scheme])
        spellings = [name, f"{name}:{usual}"] if port in (None, usual) else [f"{name}:{port}"]
        # Bokeh takes a name with no port for port 80.
        patterns = [it.lower() if ":" in it else f"{it.lower()}:80" for it in allowed]
        if any(it == host.lower() or check_allowlist(it, patterns) for it in spellings):
            return True
    _log_refusal(origin[:100], host[:100])
    return False


@lru_cache(256)  # once each, as a refused page tries again for ever
def _log_refusal(origin: str, host: str) -> None:
    log.warning("Refused a page from %a, as this server was asked for as %a. See --allow-origin", origin, host)
