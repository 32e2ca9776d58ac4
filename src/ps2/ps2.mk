PUBLIC_HEADERS += src/ps2/gs.h src/ps2/gif.h src/ps2/sprite.h src/ps2/sincos.h

$(BUILD)/tests/ps2: $(call objects,tests/random/ps2_draws.c) | $(BUILD)/examples/ps2

$(BUILD)/bench-sincos: $(call objects,bench/sincos.c) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(HARNESS_LIBS)

.PHONY: bench-sincos
bench-sincos: $(BUILD)/bench-sincos ## time the sprite helper's sine and cosine beside libm's
	$<
