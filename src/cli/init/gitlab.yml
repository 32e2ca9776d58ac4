# Set the CI/CD variable RASTERGATE_URL to the git URL of rastergate's source.
# RASTERGATE_REF may name a tag or branch.
rastergate:
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates git make
    - git clone --depth 1 ${RASTERGATE_REF:+--branch "$RASTERGATE_REF"} "${RASTERGATE_URL:?set this variable}" /tmp/rastergate
    - make -C /tmp/rastergate -j"$(nproc)" build-deps install
  script:
    - rastergate check
  artifacts:
    when: always
    paths:
      - build/report
    reports:
      junit: build/report/junit.xml
