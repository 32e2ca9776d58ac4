# piglit's shader tests come from Debian's package, and are never committed.
PIGLIT := $(BUILD)/piglit

.PHONY: piglit check-piglit
piglit: ## download Debian's piglit package and unpack its GLSL tests, or PIGLIT_FOLDERS, into build/piglit
	@set -f; bash ci/fetch-piglit.sh $(PIGLIT) $(PIGLIT_FOLDERS)

check-piglit: all piglit ## run those tests; CHECK_FLAGS=... adds filters or options
	$(RASTERGATE) check --cases $(PIGLIT) --out $(BUILD)/piglit-report \
		$(if $(PIGLIT_FOLDERS),,--expectations ci/piglit-expectations.txt) $(CHECK_FLAGS)
