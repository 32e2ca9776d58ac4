# The encoders are held to the binutils of both architectures, whichever this machine is.
PACKAGES += binutils-x86-64-linux-gnu binutils-aarch64-linux-gnu

$(BUILD)/tests/compile: $(call objects,tests/raster/fixture.c)
