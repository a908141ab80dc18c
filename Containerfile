# scripts/pack-image gathers the files for this image, and builds it.
FROM docker.io/library/debian:trixie-slim

# A mounted checkout belongs to another user, and git would refuse to read it for --base.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && git config --system safe.directory '*'

COPY bin/ /usr/local/bin/
COPY licenses/ /usr/local/share/licenses/

# Any user can write here, so Helm and the chart cache work under --user.
ENV HOME=/tmp
WORKDIR /work
# No ENTRYPOINT: GitLab and others start a shell in the image.
CMD ["replica-guard", "--help"]
