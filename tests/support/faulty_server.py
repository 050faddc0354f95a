"""The real command, but a correlation of −0.5 makes the core fail."""

import sys

from shrinkage_app.commands.main import main
from shrinkage_core import plane

sound = plane.correlation_matrix


def faulty(rho):
    if rho == -0.5:
        raise RuntimeError("private " + "detail")
    return sound(rho)


plane.correlation_matrix = faulty
sys.exit(main())
