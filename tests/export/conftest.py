"""Here `server` is always a plain host with the export on it."""

import pytest
from exporting import hosting


@pytest.fixture
def server(exported):
    with hosting(exported) as host:
        yield host
