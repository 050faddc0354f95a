"""Starts the installed server, opens every page and computes every output. It needs nothing but the package."""

from serving import fetch, running_server
from socket_client import SocketClient, run

from shrinkage_app.course import PAGES


async def compute_everything(url):
    client = await SocketClient.connect(url)
    for page in PAGES.values():
        for name in page.outputs:
            reply = await client.ask(page.name, name)  # a setting that is left out has its default
            assert "result" in reply, (page.name, name, reply)


with running_server() as server:
    for page in PAGES.values():
        assert fetch(server.url + page.path).status == 200
    run(compute_everything(server.url))
