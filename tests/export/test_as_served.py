"""A few of the browser tests, run on the export. `pytest tests/browser --export` runs any of them there."""

import runpy
from pathlib import Path

from playwright.sync_api import expect

CHOSEN = {
    "main": [
        "test_correlation_and_lasso_share_redraw_during_the_gesture",
        "test_a_link_in_the_prose_moves_the_figures_with_no_reload",
        "test_a_bad_link_falls_back_field_by_field_and_stays_text",
    ],
    "quiz": [
        "test_numbers_are_marked_kept_and_drawn_afresh",
        "test_a_task_by_keyboard_is_as_it_was_left_after_a_reload",
    ],
    "presenting": ["lecturer", "test_two_quick_presses_go_two_steps_into_the_next_chapter"],
    "sharing": ["test_a_figure_embeds_alone_in_another_page"],
}

for module, names in CHOSEN.items():
    defined = runpy.run_path(str(Path(__file__).parents[1] / "browser" / f"test_{module}.py"))
    globals().update({name: defined[name] for name in names})
expect.set_options(timeout=60_000)  # Python starts again on each page
