# The pipeline source is built once per instruction set; only those objects get its flags.
RASTER_SOURCES := $(wildcard src/raster/*.c src/raster/compile/*.c)
PIPELINE_SOURCES := $(wildcard src/raster/pipeline/*.c)

PIPELINES_x86_64 := scalar sse avx2 avx512
PIPELINES_aarch64 := scalar neon
ARCH := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)))

ISA_CFLAGS_scalar := -DRG_LANES_SCALAR -fno-tree-vectorize -fno-tree-slp-vectorize
ISA_CFLAGS_sse := -DRG_LANES_SSE -msse4.1
ISA_CFLAGS_avx2 := -DRG_LANES_AVX2 -mavx2
ISA_CFLAGS_avx512 := -DRG_LANES_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl
ISA_CFLAGS_neon := -DRG_LANES_NEON

pipelines_of = $(or $(PIPELINES_$(1)),scalar)

# $(call raster_objects,OBJECT_FOLDER,ARCH)
raster_objects = $(patsubst %.c,$(1)/%.o,$(RASTER_SOURCES)) \
	$(foreach isa,$(call pipelines_of,$(2)),$(patsubst %.c,$(1)/%.$(isa).o,$(PIPELINE_SOURCES)))

# $(eval $(call pipeline_rule,OBJECT_FOLDER,ISA,COMPILER AND FLAGS)) builds X.ISA.o from X.c.
define pipeline_rule
$(1)/%.$(2).o: %.c
	@mkdir -p $$(@D)
	$$(call brief,CC) $(3) $$(ISA_CFLAGS_$(2)) -c -o $$@ $$<
endef

$(foreach isa,$(call pipelines_of,$(ARCH)),$(eval $(call pipeline_rule,$(BUILD)/obj,$(isa),$$(CC) $$(COMPILE_FLAGS))))

$(LIBRARY): $(call raster_objects,$(BUILD)/obj,$(ARCH))
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^
