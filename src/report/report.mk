# The part of glibc that has a base64 encoder.
EXTRA_LIBS += -lresolv
