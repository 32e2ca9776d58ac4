PUBLIC_HEADERS += src/rdp/rdp.h

$(BUILD)/tests/rdp: $(call objects,tests/random/rdp_streams.c) | $(BUILD)/examples/rdp
