# Figures name the commit that was built. The stamp changes only when that does.
COMMIT := $(or $(if $(wildcard .git),$(shell git describe --always --dirty --abbrev=12 2>/dev/null)),unknown)
COMMIT_STAMP := $(BUILD)/obj/commit/$(subst /,-,$(COMMIT))

$(COMMIT_STAMP):
	@rm -rf $(@D) && mkdir -p $(@D) && touch $@

$(call objects,src/timing/figures.c): $(COMMIT_STAMP)
$(call objects,src/timing/figures.c): FILE_CFLAGS += -DRG_COMMIT='"$(COMMIT)"'
