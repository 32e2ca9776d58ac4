PUBLIC_HEADERS += src/n64/rdpq.h

$(BUILD)/tests/n64: $(call objects,tests/random/n64_draws.c) | $(BUILD)/examples/n64
