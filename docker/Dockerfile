# Build from the root of the checkout: docker build -f docker/Dockerfile .
FROM python:3.12-slim AS wheel
COPY pyproject.toml README.md /source/
COPY builder /source/builder
COPY queries /source/queries
COPY schema /source/schema
RUN python -m venv /opt/treille && /opt/treille/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=wheel /opt/treille /opt/treille
RUN useradd --uid 1000 treille && install -d -o treille -g treille /data
USER 1000
# One volume keeps the builds, the decisions, the downloads and the compiled code.
ENV PATH=/opt/treille/bin:$PATH \
    TREILLE_HOME=/data/home \
    XDG_CACHE_HOME=/data/cache \
    NUMBA_CACHE_DIR=/data/cache/numba
WORKDIR /data
VOLUME /data
ENTRYPOINT ["treille"]
CMD ["--help"]
