# The assertion library, with what it uses of the harness.
ASSERT_LIBRARY := $(BUILD)/librastergate-assert.a
ASSERT_SOURCES := $(addprefix src/assert/,golden.c pixels.c records.c) src/gate/judge.c \
	$(addprefix src/image/,animation.c compare.c image.c picture.c) $(wildcard src/image/png_*.c) \
	$(addprefix src/os/,file.c hash.c json.c listing.c need.c path.c text.c texts.c) $(wildcard src/results/*.c)
PUBLIC_HEADERS += src/assert/golden.h

all: $(ASSERT_LIBRARY)

$(ASSERT_LIBRARY): $(call objects,$(ASSERT_SOURCES))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

# For the example, which ci/installed-libraries.sh builds.
CI_PACKAGES += libcairo2-dev
LINT_CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I cairo 2>/dev/null))
