PREFIX ?= /usr/local

# The console front ends, with what they use of the harness, for programs that drive them from C.
CONSOLE_LIBRARY := $(BUILD)/librastergate-consoles.a
CONSOLE_SOURCES := $(wildcard src/console/*.c src/rdp/*.c src/n64/*.c src/ps2/*.c src/image/*.c) src/maths/trigonometry.c src/os/file.c src/os/path.c src/os/text.c
CONSOLE_MODULES := libpng libdeflate

# Folders name their entry headers; the compiler finds whatever those include.
PUBLIC_HEADERS += src/raster/rastergate.h
INSTALLED_HEADERS = $(sort $(filter src/%,$(shell $(CC) -Isrc -MM $(PUBLIC_HEADERS))))

all: $(CONSOLE_LIBRARY)

$(CONSOLE_LIBRARY): $(call objects,$(CONSOLE_SOURCES))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

$(BUILD)/rastergate.1: $(RASTERGATE) ci/manpage.sh
	$(call brief,GEN) ci/manpage.sh $(RASTERGATE) > $@

.PHONY: install uninstall dist

# Through the environment, a path needs no quoting.
$(foreach name,PREFIX DESTDIR BUILD PLAYERS VERSION CONSOLE_MODULES,\
	$(eval install uninstall: private export RG_$(name) = $$($(name))))
# An exported variable would be worked out again for every object that is built.
INSTALL_FILES = RG_INSTALLED_HEADERS='$(INSTALLED_HEADERS)' ci/install-files.sh

install: all $(BUILD)/rastergate.1 ## install under PREFIX (/usr/local), staged in DESTDIR
	$(call brief,COPY,"$$RG_DESTDIR$$RG_PREFIX") $(INSTALL_FILES) install

uninstall: ## remove what install put under PREFIX
	$(call brief,RM,"what was installed in $$RG_DESTDIR$$RG_PREFIX") $(INSTALL_FILES) uninstall

DIST_NAME := rastergate-$(VERSION)
DIST := $(BUILD)/$(DIST_NAME).tar.gz
DIST_CONTENTS = $(wildcard Makefile README.md LICENSE* src tests cases golden bench ci docs \
	.ci .github .clang-format .clang-tidy .luacheckrc .gitignore .gitattributes)

dist: ## pack the source as build/rastergate-VERSION.tar.gz
	@mkdir -p $(BUILD)
	$(call brief,TAR,$(DIST)) tar -czf $(DIST) --sort=name --owner=0 --group=0 --numeric-owner \
		--transform='s|^|$(DIST_NAME)/|S' $(DIST_CONTENTS)
