# One Criterion program for each folder of tests/; tests/support/ is linked into all of them.
PACKAGES += libcriterion-dev
TEST_SUITES := $(filter-out support,$(patsubst tests/%/,%,$(sort $(dir $(wildcard tests/*/test_*.c)))))
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/obj/tests/%.o: FILE_CFLAGS += -Itests
$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra

define test_suite
$(BUILD)/tests/$(1): $(call objects,$(wildcard tests/$(1)/*.c)) $(TEST_SUPPORT) $(HARNESS) $(LIBRARY)
	@mkdir -p $$(@D)
	$$(call brief,LINK) $$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $$(HARNESS_LIBS) -lcriterion

.PHONY: test-$(1)
test-$(1): $(BUILD)/tests/$(1) all
	$$(call brief,TEST,tests/$(1)) RASTERGATE=$(abspath $(RASTERGATE)) $$< $$(TEST_FLAGS)
endef
$(foreach suite,$(TEST_SUITES),$(eval $(call test_suite,$(suite))))

.PHONY: test
test: $(patsubst %,test-%,$(filter-out $(SKIPPED_SUITES),$(TEST_SUITES))) ## run the Criterion tests; test-FOLDER runs one folder of tests/
