PREFIX ?= /usr/local
INSTALL_ROOT = $(DESTDIR)$(PREFIX)

# The console front ends, with what they use of the harness, for programs that drive them from C.
CONSOLE_LIBRARY := $(BUILD)/librastergate-consoles.a
CONSOLE_SOURCES := $(wildcard src/n64/*.c src/ps2/*.c src/image/*.c) src/os/file.c src/os/path.c src/os/text.c
CONSOLE_MODULES := libpng libdeflate

# Folders name their entry headers; the compiler finds the ones that those include.
PUBLIC_HEADERS += src/raster/rastergate.h
INSTALLED_HEADERS = $(patsubst src/%,%,$(sort $(filter src/%.h,$(shell $(CC) -Isrc -MM $(PUBLIC_HEADERS)))))

# $(call install_files,FOLDER,NAMES BELOW IT,DESTINATION)
install_files = tar -C $(1) -c --owner=0 --group=0 --mode=u=rwX,go=rX $(2) | \
	(umask 022 && mkdir -p "$(INSTALL_ROOT)/$(3)" && tar -C "$(INSTALL_ROOT)/$(3)" -x)

# $(call install_module,NAME) fills in ci/NAME.pc.in. pkg-config wants spaces escaped.
install_module = { printf 'prefix=%s\n' "$(PREFIX)" | sed 's/ /\\ /g'; \
	sed 's/@VERSION@/$(VERSION)/; s/@MODULES@/$(CONSOLE_MODULES)/' ci/$(1).pc.in; } | \
	install -D -m 644 /dev/stdin "$(INSTALL_ROOT)/lib/pkgconfig/$(1).pc"

all: $(CONSOLE_LIBRARY)

$(CONSOLE_LIBRARY): $(call objects,$(CONSOLE_SOURCES))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

$(BUILD)/rastergate.1: $(RASTERGATE) ci/manpage.sh
	$(call brief,GEN) ci/manpage.sh $(RASTERGATE) > $@

.PHONY: install uninstall dist

install: all $(BUILD)/rastergate.1 ## install under PREFIX (/usr/local), staged in DESTDIR
	rm -rf $(OWN_FOLDERS:%="$(INSTALL_ROOT)/%")
	install -D -t "$(INSTALL_ROOT)/bin" $(RASTERGATE)
	$(if $(PLAYERS),install -D -t "$(INSTALL_ROOT)/libexec/rastergate" $(PLAYERS))
	install -D -m 644 -t "$(INSTALL_ROOT)/lib" $(LIBRARY) $(CONSOLE_LIBRARY)
	install -D -m 644 -t "$(INSTALL_ROOT)/share/man/man1" $(BUILD)/rastergate.1
	install -D -m 644 -t "$(INSTALL_ROOT)/share/rastergate/annotations" src/scene/annotations/*.lua
	install -D -m 644 -t "$(INSTALL_ROOT)/share/doc/rastergate" docs/*.md
	@$(call install_module,rastergate)
	@$(call install_module,rastergate-consoles)
	@$(call install_files,src,$(INSTALLED_HEADERS),include/rastergate)
	@$(call install_files,.,--exclude='*.[ch]' --exclude='*.mk' cases golden bench,share/rastergate)

# An install empties these first, or the cases and goldens of an older version would linger.
OWN_FOLDERS := libexec/rastergate include/rastergate share/rastergate share/doc/rastergate
OWN_FILES := bin/rastergate share/man/man1/rastergate.1 \
	$(foreach name,rastergate rastergate-consoles,lib/lib$(name).a lib/pkgconfig/$(name).pc)

uninstall: ## remove what install put under PREFIX
	rm -f $(OWN_FILES:%="$(INSTALL_ROOT)/%")
	rm -rf $(OWN_FOLDERS:%="$(INSTALL_ROOT)/%")

DIST_NAME := rastergate-$(VERSION)
DIST_CONTENTS = $(wildcard Makefile README.md LICENSE* src tests cases golden bench ci docs \
	.ci .github .clang-format .clang-tidy .luacheckrc .gitignore .gitattributes)

dist: ## pack the source as build/rastergate-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST_NAME).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
		--transform='s|^|$(DIST_NAME)/|S' $(DIST_CONTENTS)
