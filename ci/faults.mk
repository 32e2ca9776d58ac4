# A fault's objects are linked ahead of the ordinary archives, so that nothing else is built again.
# ci/faults/run.sh takes its commands from here.
PACKAGES += jq

FAULT_VECTOR := $(word 2,$(call pipelines_of,$(ARCH)))
FAULT_ARM_PLAYER := $(filter %-aarch64,$(PLAYERS))
FAULT_ARM_OBJECTS := $(BUILD)/obj/$(notdir $(FAULT_ARM_PLAYER))
FAULT_ARM_LIBRARY := $(if $(FAULT_ARM_PLAYER),$(BUILD)/obj/faults-aarch64.a)
FAULT_FLAGS = $(BASE_CPPFLAGS) $(CPPFLAGS) $(EXACT_CFLAGS) -O1 -pthread

ifneq ($(FAULT_ARM_PLAYER),)
$(FAULT_ARM_LIBRARY): $(call raster_objects,$(FAULT_ARM_OBJECTS),aarch64)
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^
endif

.PHONY: faults
faults: export VECTOR = $(FAULT_VECTOR)
faults: export UNFAULTED = $(RASTERGATE)
faults: export CATCHES = $(BUILD)/faults.txt
faults: export GATE_TESTS = $(BUILD)/tests/gate
faults: export COMPILE = $(CC) $(MODULE_CFLAGS) $(FAULT_FLAGS)
faults: export COMPILE_ARM = $(CROSS_CC) $(FAULT_FLAGS)
faults: export LINK = $(CC) $(CFLAGS) $(LDFLAGS) -s $(call objects,src/cli/main.c)
faults: export LINK_ARM = $(CROSS_CC) -static -pthread $(PLAYER_SOURCES:%.c=$(FAULT_ARM_OBJECTS)/%.o)
faults: export LIBRARIES = $(HARNESS_LIBS)
faults: export LIBRARIES_ARM = $(FAULT_ARM_LIBRARY:%=% -lm)
$(foreach isa,scalar sse avx2 avx512 neon,$(eval faults: export FLAGS_$(isa) = $(ISA_CFLAGS_$(isa))))
faults: $(RASTERGATE) $(BUILD)/tests/gate $(FAULT_ARM_PLAYER) $(FAULT_ARM_LIBRARY) ## plant each bug of ci/faults/ and see that the suite catches it; FAULTS=... names some
	@ci/faults/run.sh $(FAULTS)
