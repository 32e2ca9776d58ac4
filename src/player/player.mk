# Static players for this machine and, on x86, for Arm. CFLAGS and LDFLAGS are for the command and may
# name sanitizers or this CPU, so the players take PLAYER_CFLAGS instead.
PLAYER_CFLAGS ?= -O2
CROSS_CC ?= aarch64-linux-gnu-gcc

PLAYER_SOURCES := $(wildcard src/player/*.c)
PLAYER_FLAGS = $(BASE_CPPFLAGS) -DRG_STATIC_PLAYER $(WARNINGS) $(PLAYER_CFLAGS) $(EXACT_CFLAGS) -pthread -MMD -MP
PLAYERS :=

# $(eval $(call player_rules,FILE_NAME,ARCH,COMPILER[,A BUILT RASTERIZER]))
define player_rules
PLAYERS += $(BUILD)/$(1)

$(BUILD)/$(1): $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(PLAYER_SOURCES)) \
		$(or $(4),$(call raster_objects,$(BUILD)/obj/$(1),$(2)))
	$$(call brief,LINK) $(3) $$(PLAYER_CFLAGS) -static -pthread -o $$@ $$^ -lm

$(BUILD)/obj/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	$$(call brief,CC) $(3) $$(PLAYER_FLAGS) -c -o $$@ $$<

$$(foreach isa,$(call pipelines_of,$(2)),$$(eval $$(call pipeline_rule,$(BUILD)/obj/$(1),$$(isa),$(3) $$(PLAYER_FLAGS))))
endef

# With the default flags the library serves, and the rasterizer is not compiled twice.
PLAYER_LIBRARY := $(if $(filter filefile,$(origin CFLAGS)$(origin PLAYER_CFLAGS)),$(LIBRARY))
$(eval $(call player_rules,rastergate-player,$(ARCH),$(CC),$(PLAYER_LIBRARY)))

ifeq ($(ARCH),x86_64)
PACKAGES += gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
# A compiler that does not find the file prints its bare name.
ifneq ($(filter /%,$(shell $(CROSS_CC) -print-file-name=libc.a 2>/dev/null)),)
$(eval $(call player_rules,rastergate-player-aarch64,aarch64,$(CROSS_CC)))
else
.PHONY: no-arm-player
all: no-arm-player
no-arm-player:
	@echo "Skipped the Arm player, and so NEON: it needs gcc-aarch64-linux-gnu and libc6-dev-arm64-cross."
endif
endif

# The serving side of the protocol, for other people's peers.
PUBLIC_HEADERS += src/player/peer.h
$(BUILD)/librastergate-peer.a: $(call objects,$(filter-out %/main.c,$(PLAYER_SOURCES)))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

all: $(PLAYERS) $(BUILD)/librastergate-peer.a
