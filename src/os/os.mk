PACKAGES += libxxhash-dev libjansson-dev
MODULES += libxxhash jansson

# Makes each object depend on the files that its source names in RG_EMBED.
EMBEDDED := $(shell grep -H '^RG_EMBED' $(HARNESS_SOURCES) | sed 's/\.c:[^"]*"\([^"]*\)".*/.o:\1/')
$(foreach rule,$(EMBEDDED),$(eval $(BUILD)/obj/$(rule)))
