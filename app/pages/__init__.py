"""The pages, in the order of the navigation."""

from . import lesson

PAGES = {
    page.name: page
    for page in [
        lesson.page,
    ]
}
