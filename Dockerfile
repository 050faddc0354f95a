# Any Debian-like image with Python 3.11 or newer will do as the base.
ARG BASE=python:3.14-slim-trixie

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1
COPY deploy/requirements.txt /tmp/
RUN python -m venv /opt/lab && /opt/lab/bin/pip install --no-compile --requirement /tmp/requirements.txt
COPY . /src
RUN /opt/lab/bin/pip install --no-deps /src && sh /src/deploy/slim.sh /opt/lab

FROM ${BASE}
COPY --from=build /opt/lab /opt/lab
ENV PATH=/opt/lab/bin:$PATH PYTHONDONTWRITEBYTECODE=1 \
    SHRINKAGE_LAB_HOST=0.0.0.0 SHRINKAGE_LAB_PORT=5006 SHRINKAGE_LAB_WORKERS=2
USER 10001:10001
EXPOSE 5006
HEALTHCHECK --interval=15s --timeout=5s --start-period=40s \
    CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['SHRINKAGE_LAB_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["shrinkage-lab"]
CMD ["serve", "--no-browser"]
