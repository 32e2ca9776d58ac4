#!/usr/bin/env bash
# Holds every case that OpenGL can draw against llvmpipe. Its report goes to build/peer.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

pkg-config --exists egl opengl || skip "the GL peer needs libegl-dev and libopengl-dev"
leave_github_actions
make check-peer
