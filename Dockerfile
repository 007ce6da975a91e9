# Any image with the Python of .python-version and its venv module will do.
ARG BASE_IMAGE=python:3.14-slim

FROM ${BASE_IMAGE} AS build
RUN python3 -m venv /opt/neuroplane
COPY requirements/run.txt /source/
RUN /opt/neuroplane/bin/pip install --no-cache-dir --requirement /source/run.txt
COPY pyproject.toml README.md LICENSE /source/
COPY app /source/app
COPY static /source/static
COPY templates /source/templates
RUN /opt/neuroplane/bin/pip install --no-cache-dir --no-deps /source \
    && /opt/neuroplane/bin/pip uninstall --yes pip

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --home-dir /data --no-create-home neuroplane && install -d -o neuroplane /data
COPY --from=build /opt/neuroplane /opt/neuroplane
# Inside the container it listens on every interface; `docker run -p` decides who can reach it.
ENV PATH=/opt/neuroplane/bin:/usr/local/bin:/usr/bin:/bin \
    NEUROPLANE_DATA_DIR=/data \
    NEUROPLANE_HOST=0.0.0.0 \
    NEUROPLANE_PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['NEUROPLANE_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["neuroplane", "serve"]
