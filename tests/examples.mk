# The manual's example programs, which the tests run.
EXAMPLES := $(patsubst docs/%.c,$(BUILD)/%,$(wildcard docs/examples/*.c))

$(EXAMPLES): $(BUILD)/%: $(BUILD)/obj/docs/%.o $(HARNESS) $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(HARNESS_LIBS)
