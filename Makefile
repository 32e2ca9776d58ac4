# `make help` lists the targets. Each folder adds its own packages, flags and targets in a *.mk file.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

# Debian packages for `make deps`, and pkg-config modules that the command links with.
PACKAGES := build-essential pkg-config
MODULES :=

# These follow the user's CFLAGS: the same bits everywhere depend on them.
EXACT_CFLAGS := -std=c17 -fno-fast-math -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion
BASE_CPPFLAGS := -Isrc -D_GNU_SOURCE -DRG_VERSION='"$(VERSION)"'
MODULE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(MODULES) 2>/dev/null))
MODULE_LIBS = $(if $(MODULES),$(shell pkg-config --libs $(MODULES)))
COMPILE_FLAGS = $(BASE_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT_CFLAGS) $(FILE_CFLAGS) -pthread -MMD -MP

# $(call brief,TOOL) before a command prints one short line in its place, unless V=1.
brief = $(if $(filter 1,$(V)),,@printf '  %-5s%s\n' $(1) $@;)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Everything between the rasterizer and the programs' main functions.
HARNESS_SOURCES := $(filter-out src/raster/% %/main.c,$(wildcard src/*/*.c src/*/*/*.c))
HARNESS := $(BUILD)/libharness.a
LIBRARY := $(BUILD)/librastergate.a
RASTERGATE := $(BUILD)/rastergate
HARNESS_LIBS = $(HARNESS) $(LIBRARY) $(EXTRA_LIBS) $(MODULE_LIBS) -pthread -lm

include src/raster/raster.mk
include $(filter-out src/raster/%,$(wildcard src/*/*.mk)) $(wildcard tests/*.mk bench/*.mk ci/*.mk)

.PHONY: all clean help

all: $(RASTERGATE) $(LIBRARY) ## build the command, the library and the players

$(RASTERGATE): $(call objects,src/cli/main.c) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(HARNESS_LIBS)

$(HARNESS): $(call objects,$(HARNESS_SOURCES))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(call brief,CC) $(CC) $(MODULE_CFLAGS) $(COMPILE_FLAGS) -c -o $@ $<

clean: ## remove everything built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1\t\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 18

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
