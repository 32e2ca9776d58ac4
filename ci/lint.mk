# `make lint` checks the whole tree; FILES='src/os tests/os/test_file.c' narrows it to files or folders.
# Named by version, since Debian 12's default clang misses warnings that Debian 13's gives.
LINT_CLANG := clang-19
CI_PACKAGES += $(LINT_CLANG) clang-format clang-tidy lua-check shellcheck

FILES ?= src tests bench cases docs ci .ci .github
LINTED := $(shell find $(wildcard $(FILES)) -type f)

# A unit is FILE.c/plain, or FILE.c/ISA for a source that is built once for each instruction set.
PER_ISA_SOURCES += $(PIPELINE_SOURCES)
LINT_ISAS := $(sort $(call pipelines_of,$(ARCH)) $(if $(shell command -v aarch64-linux-gnu-gcc),neon))
LINT_UNITS = $(foreach file,$(filter %.c,$(LINTED)),\
	$(addprefix $(file)/,$(if $(filter $(file),$(PER_ISA_SOURCES)),$(LINT_ISAS),plain)))

lint_isa = $(notdir $*)
lint_file = $(patsubst %/,%,$(dir $*))
lint_is_cross = $(filter neon,$(lint_isa))
lint_gcc = $(if $(lint_is_cross),aarch64-linux-gnu-gcc,gcc)
lint_target = $(if $(lint_is_cross),--target=aarch64-linux-gnu)
# Unoptimised, gcc turns intrinsics into macros that draw warnings.
lint_flags = -O2 $(MODULE_CFLAGS) $(BASE_CPPFLAGS) $(LINT_CPPFLAGS) -Itests $(EXACT_CFLAGS) $(ISA_CFLAGS_$(lint_isa))

# The analyzer's default of 225000 steps a function would take most of CI's time.
ANALYZER_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=20000

lint-tidy/%:
	@echo "clang-tidy $*"
	@clang-tidy --quiet $(lint_file) -- $(lint_target) $(lint_flags) $(ANALYZER_FLAGS) -fno-caret-diagnostics

lint-warnings/%:
	@$(lint_gcc) $(lint_flags) $(WARNINGS) -Werror -fsyntax-only $(lint_file)
	@$(LINT_CLANG) $(lint_target) $(lint_flags) $(WARNINGS) -Werror -fsyntax-only $(lint_file)

# $(call on_linted,COMMAND,PATTERNS) runs COMMAND on the matching files, if there are any.
on_linted = $(if $(filter $(2),$(LINTED)),@echo $(firstword $(1)) && $(1) $(filter $(2),$(LINTED)))

.PHONY: lint lint-format lint-warnings lint-tidy lint-lua lint-shell lint-workflows
lint: lint-format lint-lua lint-shell lint-workflows lint-warnings lint-tidy ## check format and warnings; FILES=... narrows it

lint-format:
	$(call on_linted,clang-format --dry-run --Werror,%.c %.h)

lint-lua:
	$(call on_linted,luacheck --quiet --no-color,%.lua)

lint-shell:
	$(call on_linted,shellcheck --external-sources,%.sh .ci/run)

lint-workflows:
	$(call on_linted,ci/actionlint.sh,.github/%.yml %/github.yml)

lint-warnings: $(addprefix lint-warnings/,$(filter-out tests/%,$(LINT_UNITS)))

# The pipeline's code is the same for every instruction set; only the lane headers differ, and reading
# the wide intrinsics takes clang-tidy seconds. One file is enough to bring those headers in.
WIDE_UNITS = $(filter-out src/raster/pipeline/tile.c/%,$(filter %/avx2 %/avx512 %/neon,$(LINT_UNITS)))
lint-tidy: $(addprefix lint-tidy/,$(filter-out $(WIDE_UNITS),$(LINT_UNITS)))
