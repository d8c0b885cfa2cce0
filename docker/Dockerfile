# Build from the repository's root: docker build -f docker/Dockerfile -t tilescope .
# BASE may be any image of Debian 12 or later.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        cmake dpkg-dev file gcc gettext libc6-dev make pkg-config \
        libcjson-dev libcsv-dev libinih-dev libjs-chart.js libjs-codemirror \
        libmicrohttpd-dev libsqlite3-dev \
        libarchive-dev libseccomp-dev nettle-dev
COPY . /source
RUN cmake -S /source -B /build -DBUILD_TESTING=OFF \
    && cmake --build /build --target tilescope --parallel "$(nproc)" \
    && cpack --config /build/CPackConfig.cmake -B /package

# The package names what it needs at run time, Z3 and g++ included, and only recommends NumPy. The
# user's number is fixed, so that a volume stays writable from one image to the next.
FROM ${BASE}
COPY --from=build /package/*.deb /tmp/tilescope.deb
RUN groupadd --gid 10001 tilescope \
    && useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin tilescope \
    && install -d -o tilescope -g tilescope /data /data/cache \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/tilescope.deb python3-numpy \
    && apt-get clean \
    && rm -rf /tmp/tilescope.deb /var/lib/apt/lists/*
COPY docker/healthcheck /usr/local/bin/

# Temporary files and compiled operators go to the volume, so nothing else has to be writable.
ENV TILESCOPE_LISTEN=0.0.0.0 TILESCOPE_DB=/data/tilescope.db TMPDIR=/data \
    CACHE_DIRECTORY=/data/cache
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["healthcheck"]
ENTRYPOINT ["tilescope"]
