"""A Panel app with two components of one kind, and buttons that act on them from Python."""

import math

import panel as pn

from shrinkage_app.components import Geometry, Paths

first, second = Geometry(rho=0, css_classes=["first"]), Geometry(t=1, css_classes=["second"])
paths = Paths(lam=first.param.lam, t=first.param.t)
shown = pn.Column(first, second, paths, width=900)
ACTIONS = {
    "budget": lambda: first.param.update(t=1.5),
    "lambda": lambda: first.param.update(lam=0.5),
    "endless": lambda: first.param.update(lam=math.inf),
    "default lambda": lambda: second.param.update(lam=1.2),
    "correlate": lambda: first.param.update(rho=0.9, lam=0.8),
    "remove": lambda: shown.remove(second),
    "restore": lambda: shown.insert(1, second),
}


def button(label, action):
    return pn.widgets.Button(label=label, on_click=lambda _: action())


pn.Column(
    pn.Row(*(button(*it) for it in ACTIONS.items()), pn.widgets.FloatSlider.from_param(first.param.b1)),
    pn.pane.Str(
        pn.bind("first {} {}; paths {} {}".format, first.param.b1, first.param.b2, paths.param.lam, paths.param.t)
    ),
    shown,
).servable()
