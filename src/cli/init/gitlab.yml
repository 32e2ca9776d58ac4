# Set the CI/CD variable RASTERGATE_URL to the git URL of rastergate's source.
# RASTERGATE_REF may name a tag or branch.
rastergate:
  image: debian:12
  cache:
    key: rastergate-debian-12
    paths:
      - build/rastergate-install
    when: always
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates git make
    - git clone --depth 1 ${RASTERGATE_REF:+--branch "$RASTERGATE_REF"} "${RASTERGATE_URL:?set this variable}" /tmp/rastergate
    - make -C /tmp/rastergate build-deps
    - |
      prefix=$PWD/build/rastergate-install
      stamp=$prefix/built-$(uname -m)-$(git -C /tmp/rastergate rev-parse HEAD)
      if [ ! -e "$stamp" ]; then
        rm -rf "$prefix"
        make -C /tmp/rastergate -j"$(nproc)" PREFIX="$prefix" install
        touch "$stamp"
      fi
      export PATH="$prefix/bin:$PATH"
  script:
    - rastergate check
  artifacts:
    when: always
    paths:
      - build/report
    reports:
      junit: build/report/junit.xml
