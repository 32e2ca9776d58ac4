PACKAGES += libpng-dev libdeflate-dev
MODULES += libpng libdeflate

# For ci/pngsuite.sh.
PACKAGES += libstb-dev
$(BUILD)/pngsuite: $(call objects,tests/pngsuite/main.c) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(HARNESS_LIBS) -lstb
