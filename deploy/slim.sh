#!/bin/sh
# Remove what the server never reads from the image's virtual environment.
set -eu
cd "$1"/lib/python3*/site-packages
"$1/bin/python" -m pip uninstall --quiet --yes pip

# Pages load bokeh.min.js, and none of Panel's scripts.
find bokeh/server/static -type f ! -name bokeh.min.js -delete
find panel/dist panel_material_ui/dist -type f -size +40k -delete
find . -type d -name tests -prune -exec rm -r {} +

# The file system may be read-only, so keep bytecode, but only for what is imported.
find . -name __pycache__ -prune -exec rm -r {} +
"$1/bin/python" - <<END
import shrinkage_app.commands.main, shrinkage_app.server.front, shrinkage_app.server.run
from shrinkage_app.course import PAGES, shell
from shrinkage_app.server import worker

worker.warm_up()
for page in PAGES.values():
    shell(page)
END
