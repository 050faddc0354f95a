"""The real command and real workers, with faults to order.

A correlation of −0.5 makes the core fail, idle connections are dropped sooner, and there is no fork, as on Windows.
The main page also has a long fit, which ends when a test makes the file that it is given.
"""

import os
import sys
from pathlib import Path

from shrinkage_app.framework.operations import action
from shrinkage_app.quiz import PAGES
from shrinkage_core import plane

sound = plane.correlation_matrix


def faulty(rho):
    if rho == -0.5:
        raise RuntimeError("private " + "detail")
    return sound(rho)


@action(per_session=True, slow=True)
def long_fit(session, progress, /, until: str):
    try:
        while not Path(until).exists():
            progress(0.5)
    finally:
        Path(until + ".ended").touch()
    return until


@action()
def describe_worker():
    return {"pid": os.getpid(), "modules": sorted({name.split(".")[0] for name in sys.modules})}


plane.correlation_matrix = faulty
PAGES["main"].actions.update(long_fit=long_fit, describe_worker=describe_worker)

if sys.argv[1:] == ["worker"]:
    from shrinkage_app.server import worker

    worker.main()
else:
    from shrinkage_app.commands.main import main
    from shrinkage_app.server import listener, worker_process

    vars(os).pop("fork", None)
    worker_process.COMMAND = [sys.executable, __file__, "worker"]
    listener.IDLE_SECONDS = 1
    sys.exit(main())
