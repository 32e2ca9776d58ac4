# `make help` lists the targets. Each folder adds its own packages, flags and targets in a *.mk file.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

ifneq ($(words $(BUILD)),1)
$(error BUILD must name one folder, without blanks)
endif

# `make clean` removes build/, and any other folder that was new or empty when make first used it.
BUILD_MARK := $(BUILD)/.rastergate-build
IN_OWN_BUILD := $(if $(findstring ..,$(BUILD)),,$(filter build build/%,$(BUILD)))
mark_build = $(if $(IN_OWN_BUILD),true,mkdir -p $(BUILD) && [ -z "$$(ls -A $(BUILD))" ] && touch $(BUILD_MARK); true)
$(shell $(mark_build))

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

# $(call brief,TOOL[,WHAT]) before a command prints one short line in its place, unless V=1 or make is silent.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
brief = $(if $(filter 1,$(V))$(SILENT),,@printf '  %-5s%s\n' $(1) $(or $(2),$@);)

# The name by which to load the library of a pkg-config module at run time.
soname_of = $(shell objdump -p $(shell pkg-config --variable=libdir $(1))/lib$(1).so | sed -n 's/ *SONAME *//p')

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
	@$(if $(IN_OWN_BUILD),true,test -e $(BUILD_MARK)) || \
		{ echo "make clean: $(BUILD) held other files before it was built in, so it is left alone" >&2; exit 2; }
	$(call brief,RM,$(BUILD)) rm -rf $(BUILD)
	@$(if $(filter-out clean,$(MAKECMDGOALS)),$(mark_build))

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1\t\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 18

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
