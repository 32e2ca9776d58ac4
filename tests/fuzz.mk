# `make fuzz-NAME` fuzzes tests/fuzz/NAME.c with libFuzzer, ASan and UBSan. Its corpus grows in
# $(FUZZ)/corpus/NAME, and what it finds lands in $(FUZZ)/findings.
CI_PACKAGES += clang libclang-rt-dev

SECONDS ?= 60
FUZZ := $(BUILD)/fuzz
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

# With every probe, clang needs minutes for these unrolled loops, and they have no branch to discover.
ifneq ($(findstring fuzzer,$(CFLAGS)),)
$(foreach isa,$(call pipelines_of,$(ARCH)),$(BUILD)/obj/src/raster/pipeline/arithmetic.$(isa).o): \
	FILE_CFLAGS += -fno-sanitize=undefined,fuzzer-no-link
endif

# Commands that fill the folder $(seeds).
seeds = $(FUZZ)/seeds/$*
seed_expectations = cp ci/peer-expectations.txt $(seeds)
seed_results = for report in report shard-1; do cp tests/gate/version-1/$$report/results.json $(seeds)/$$report; done
seed_png = cp tests/image/two-frames.png $(seeds) && printf '\1\1\4abcd\3efgh' >$(seeds)/rows && \
	find golden cases -name '*.png' -size -3 -exec cp {} $(seeds) ';'
seed_gif = find cases/ps2 -name '*.bin' -exec cp {} $(seeds) ';'
seed_chain = { printf '\160\14\0\0'; cat cases/ps2/reference/chain-tags.bin; } >$(seeds)/chain-tags
seed_shader_test = cp cases/piglit/*.shader_test $(seeds) && \
	{ [ ! -d $(PIGLIT)/tests ] || find $(PIGLIT)/tests -name '*.shader_test' -size -5 -exec cp {} $(seeds) ';'; }
seed_rdp = find cases/rdp -name '*.rdp' -size -12k -exec cp {} $(seeds) ';'
seed_gltf = find cases/model tests/model '(' -name '*.gltf' -o -name '*.glb' ')' -size -64k -exec cp {} $(seeds) ';' && \
	for model in $(seeds)/*.gltf; do { echo; echo ====; cat cases/model/_assets/square.bin; } >>$$model; done
seed_obj = for model in $$(find cases/model tests/model -name '*.obj'); do \
		{ cat $$model; echo ====; cat $${model%.obj}.mtl 2>/dev/null; } >$(seeds)/$$(basename $$model); \
	done; true
seed_frame = cp tests/raster/version-1.frame tests/frames/version-1/*.frame $(seeds) && \
	for scene in $$(find cases -name '*.lua' -not -path '*/_*' -not -path 'cases/errors/*'); do \
		$(RASTERGATE) record $$scene -o $(seeds)/$$(echo $$scene | tr / -).frame >/dev/null 2>&1; \
	done; find $(seeds) -size +64k -delete
seed_glsl = for scene in cases/shader/*.lua cases/shader/dialects/*.lua; do \
	sed -n '/\[\[$$/,/^]]/{s/^]], .*/\f/; /\[\[$$/d; /^]]/d; p}' $$scene >$(seeds)/$${scene\#\#*/}; done
# An entry of the shader cache is a SPIR-V module and a hash of 32 bytes.
seed_spirv = RASTERGATE_CACHE=$(abspath $(seeds)) $(RASTERGATE) check 'shader/*' --pipeline scalar \
	--out $(FUZZ)/report >/dev/null; find $(seeds) -type f -exec truncate -s -32 {} +

$(FUZZ)/seeds/%: | $(RASTERGATE)
	@mkdir -p $@
	$(call brief,GEN) $(seed_$*)

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(HARNESS) $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LINK) $(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $< $(HARNESS_LIBS)

.PRECIOUS: $(BUILD)/obj/tests/fuzz/%.o
.PHONY: fuzz $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%) ## fuzz each parser for SECONDS; fuzz-NAME runs one file of tests/fuzz/

$(FUZZERS:%=fuzz-%): fuzz-%: $(FUZZ)/seeds/%
	$(call brief,MAKE,$(FUZZ)/fuzzers/$*) $(MAKE) BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ)/fuzzers/$*
	@mkdir -p $(FUZZ)/corpus/$* $(FUZZ)/findings
	$(call brief,FUZZ,$*) $(FUZZ)/fuzzers/$* -max_total_time=$(SECONDS) -max_len=65536 -artifact_prefix=$(FUZZ)/findings/$*- \
		$(FUZZ)/corpus/$* $<
