"""host.js and member.js in a real browser, on an empty page. Each context is one person's browser."""


class RoomPage:
    def __init__(self, context, root):
        self.context, self.root, self.page = context, root, context.new_page()
        self.scripts = root + "static/any/js/rooms/"
        self.page.set_default_timeout(60_000)

    def _load(self, script, start):
        self.page.goto(self.root + "healthz")
        self.page.evaluate(f"async (url) => {{ const module = await import(url); {start} }}", self.scripts + script)
        return self

    def host(self, how="open()"):
        return self._load("host.js", f"window.room = new module.Host(); room.{how};")

    def join(self, code):
        return self._load("member.js", f"window.room = new module.Member({code!r});")

    def tab(self):
        return RoomPage(self.context, self.root)

    def do(self, call):
        return self.page.evaluate(f"room.{call}")

    @property
    def view(self):
        return self.do("store.state")

    def until(self, condition):
        """`condition` may name any field of the store."""
        fields = ", ".join(self.view)
        self.page.wait_for_function(f"(({{{fields}}}) => {condition})(room.store.state)", polling=50)
        return self

    def ask(self, poll, round=1, is_open=True):
        self.page.evaluate("(state) => room.publish(state)", {"poll": poll, "round": round, "open": is_open})
        return self

    def values(self, poll, round=1):
        return sorted(self.page.evaluate("(vote) => [...room.answers(...vote).values()]", [poll, round]))

    def vote(self, value):
        assert self.until("state?.open").do(f"answer({value!r})")
        return self

    def until_received(self):
        return self.until("answer.status === 'received'")
