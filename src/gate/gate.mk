# Every pipeline that can run does; these must.
REQUIRED_x86_64 := scalar,sse,neon
REQUIRED_aarch64 := scalar,neon

.PHONY: check
check: all ## hold the cases to their goldens on every pipeline; CHECK_FLAGS=... adds filters or options
	$(RASTERGATE) check --require $(or $(REQUIRED_$(ARCH)),scalar) --out $(BUILD)/report $(CHECK_FLAGS)

$(BUILD)/tests/gate: private HARNESS_LIBS += -Wl,--wrap=open,--wrap=rename
