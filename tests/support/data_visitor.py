"""A visitor of /data, with no browser and no server."""

import base64
import json

import numpy as np

from shrinkage_app.chapters.data import page
from shrinkage_app.framework.requests import respond
from shrinkage_app.framework.session import Session

SEEN = {"comparison_seen": True, "pair_seen": True}


class Visitor:
    """Makes requests as the page's scripts do."""

    def __init__(self):
        self.session, self.settings = Session(), {}

    def ask(self, name, payload=b"", **values):
        values, replies = SEEN | self.settings | values if name in page.outputs else values, []
        request = json.dumps({"serial": 0, "page": "data", "name": name, "values": values})
        respond(request, {"data": page}, self.session, replies.append, payload)
        reply = json.loads(replies[-1])
        return reply.get("result", reply)

    def upload(self, content, token="a", piece=4_000_000, **reading):
        *early, last = range(0, len(content), piece)
        for offset in early:
            self.ask("receive", content[offset : offset + piece], upload=token, size=len(content), offset=offset)
        reply = self.ask("open_upload", content[last:], upload=token, size=len(content), offset=last, reading=reading)
        if "columns" in reply:
            self.settings = {"data": "own", "upload": token, **reading}
        return reply

    def download(self, kind, **settings):
        size, content = self.ask("prepare", kind=kind, settings=self.settings | settings)["size"], b""
        while len(content) < size:
            content += base64.b64decode(self.ask("collect", offset=len(content)))
        return content

    def rows(self):
        return self.ask("previewed")["text"]["all_rows"]


def csv_of(rows=40, header="size,age,colour,w,price"):
    rng = np.random.default_rng(0)
    size, age, weight = rng.uniform(1, 9, (3, rows)).round(3)
    colour = rng.choice(["red", "green", "blue"], rows)
    price = (3 * size - age + 2 * (colour == "red") + rng.standard_normal(rows)).round(3)
    return "\n".join(
        [header, *(",".join(map(str, row)) for row in zip(size, age, colour, weight, price, strict=True))]
    ).encode()
