# piglit's shader tests come from Debian's package, and are never committed.
PIGLIT := $(BUILD)/piglit
PIGLIT_FOLDERS ?= $(addprefix spec/glsl-,1.10 1.20 1.30 1.40 3.30 es-1.00 es-3.00)

.PHONY: piglit
piglit: ## download Debian's piglit package, and unpack the tests of PIGLIT_FOLDERS into build/piglit
	@echo '$(PIGLIT_FOLDERS)' | cmp -s - $(PIGLIT)/FOLDERS || \
		{ set -f; bash ci/fetch-piglit.sh $(PIGLIT) $(PIGLIT_FOLDERS) && echo '$(PIGLIT_FOLDERS)' >$(PIGLIT)/FOLDERS; }
