PACKAGES += libpng-dev libdeflate-dev
MODULES += libpng libdeflate

# GraphicsMagick is loaded on first use, under the name of the release whose headers we compile with.
PACKAGES += libgraphicsmagick1-dev
MAGICK_CPPFLAGS = -isystem $(shell pkg-config --variable=includedir GraphicsMagick) \
	-DRG_MAGICK_SONAME='"$(call soname_of,GraphicsMagick)"'
$(call objects,src/image/magick.c): FILE_CFLAGS += $(MAGICK_CPPFLAGS)
LINT_CPPFLAGS += $(MAGICK_CPPFLAGS)

# The tests make files with it.
PACKAGES += netpbm

# For ci/pngsuite.sh.
PACKAGES += libstb-dev
$(BUILD)/pngsuite: $(call objects,tests/pngsuite/main.c) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(HARNESS_LIBS) -lstb
