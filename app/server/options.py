"""How the server is to run."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ServerOptions:
    host: str = "127.0.0.1"
    port: int = 5006
    workers: int = 1
    prefix: str = ""  # "" or "/some/path"
    allow_origin: list[str] = field(default_factory=list)
    max_visitors: int = 1500
    browser: bool = True
    shared_at: list[str] = field(default_factory=list)  # addresses at which the room can reach a shared laptop
    redis: str = field(default="", repr=False)  # its address may hold a password
