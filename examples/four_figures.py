"""Figures 11.1 to 11.4 in a Panel app of your own: panel serve examples/four_figures.py --show"""

import panel as pn

from shrinkage_app.components import Geometry, Paths, Thresholds, share_settings

pn.extension()

geometry, paths, thresholds = Geometry(), Paths(), Thresholds()
share_settings(geometry, paths, thresholds)  # drag in any figure, and the others follow


def describe(solution):
    kept = (solution.coef != 0).sum()
    return f"Python sees β = ({solution.coef[0]:.2f}, {solution.coef[1]:.2f}): {kept} of 2 inputs kept."


pn.Column(
    "# Ridge and lasso",
    pn.FlexBox(
        pn.widgets.RadioButtonGroup.from_param(geometry.param.penalty),
        pn.widgets.FloatSlider.from_param(geometry.param.lam, width=220, direction="rtl"),
        pn.widgets.FloatSlider.from_param(geometry.param.rho, width=220),
        pn.widgets.Checkbox.from_param(geometry.param.zeros),
        align_items="center",
    ),
    pn.pane.Markdown(pn.bind(describe, geometry.solution)),
    geometry,
    paths,
    thresholds,
    sizing_mode="stretch_width",
    max_width=1250,
).servable(title="Ridge and lasso")
