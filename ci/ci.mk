# What the scripts here need beyond the build. `make deps` installs these; `make build-deps` does not.
CI_PACKAGES += ccache chromium git man-db netpbm nodejs curl
PACKAGES += libxml2-utils
