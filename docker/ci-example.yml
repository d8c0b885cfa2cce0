# A GitLab CI job that checks an operator on every push. It needs no server and no NPU.
# Copy it into your repository's .gitlab-ci.yml. In another CI system, use the same commands.
#
# First build the package with `./dev package` on Debian 12, and put it where the job can download
# it. Set the CI variable TILESCOPE_DEB_URL to that address.
check-operator:
  image: debian:bookworm-slim
  variables:
    OPERATOR: . # The folder that holds op_host and op_kernel.
    DEBIAN_FRONTEND: noninteractive
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates curl
    - curl -fsSL -o /tmp/tilescope.deb "$TILESCOPE_DEB_URL"
    - apt-get install -y --no-install-recommends /tmp/tilescope.deb python3-numpy
    # Tilescope refuses a cache folder that other users can write to.
    - install -d -m 700 -o "$(id -u)" .tilescope-cache
  script:
    # The exit status is 0 for pass, 1 for fail, and 2 for unknown or a wrong call.
    # Both 1 and 2 fail the job, and the log shows why.
    - tilescope check "$OPERATOR" --cache-dir .tilescope-cache
  cache: # With the builds of earlier jobs, only code that has changed is compiled.
    key: tilescope
    paths: [.tilescope-cache]
    when: always
