# The scheduler's and the workers' image. From the repository's root:
#   docker build -f deploy/docker/Dockerfile -t emosweep:0.1.0-cpu .
#   docker build -f deploy/docker/Dockerfile -t emosweep:0.1.0-cuda --build-arg CUDA=on .

FROM debian:12-slim AS base
# Debian keeps only the latest version of each package, so none can be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates curl tini \
  && rm -rf /var/lib/apt/lists/*

FROM base AS build
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install --yes --no-install-recommends make \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
ARG CUDA=off
RUN --mount=type=cache,target=/src/.toolchain,sharing=locked \
  make install CUDA="$CUDA" PREFIX=/opt/emosweep

FROM base
# PostgreSQL needs its user to have a name. A new volume takes its owner from these folders.
RUN useradd --uid 10001 --home-dir /var/lib/emosweep emosweep \
  && install -d -o emosweep -g emosweep /var/lib/emosweep /etc/emosweep
COPY --from=build /opt/emosweep /opt/emosweep
ENV PATH=/opt/emosweep/bin:/usr/bin:/bin
# CUDA's libraries are in the image, and only the driver's come from the host. Some clusters mount
# them here.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility LD_LIBRARY_PATH=/usr/local/nvidia/lib64
USER 10001:10001
WORKDIR /var/lib/emosweep
EXPOSE 8470 8471
ENTRYPOINT ["tini", "--", "emosweep"]
