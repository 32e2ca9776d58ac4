# Seeded random frames, for the rasterizer's tests and for comparing pipelines at length.
RANDOM_FRAMES := $(call objects,$(filter-out tests/random/test_%,$(wildcard tests/random/*.c)))

SEED ?= 0
FRAMES ?= 2000
NEON_FRAMES ?= 100

$(BUILD)/same-bits: $(call objects,tests/same_bits/main.c) $(RANDOM_FRAMES) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(HARNESS_LIBS)

.PHONY: same-bits
same-bits: $(BUILD)/same-bits $(if $(filter 0,$(NEON_FRAMES)),,$(PLAYERS)) ## compare pipelines and threads on random frames; FRAMES, NEON_FRAMES, SEED
	$< $(SEED) $(FRAMES) $(NEON_FRAMES) $(BUILD)/differing-frames

$(BUILD)/tests/raster: $(RANDOM_FRAMES)
$(BUILD)/tests/raster: private HARNESS_LIBS += \
	$(foreach name,malloc calloc realloc reallocarray aligned_alloc free pthread_create mmap,-Wl,--wrap=$(name))
$(BUILD)/tests/random: | $(BUILD)/same-bits
