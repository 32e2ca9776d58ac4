PUBLIC_HEADERS += src/n64/rdpq.h

# What a program needs to draw without loading PNGs.
N64_CORE_SOURCES := $(filter-out %/sprite_png.c,$(wildcard src/n64/*.c))

$(BUILD)/tests/n64: $(call objects,tests/random/n64_draws.c) | $(BUILD)/examples/n64
