# The command as it is, but for a fault in its compiler.
$(BUILD)/tests/rastergate-miscompiling: $(call objects,src/cli/main.c tests/engines/fault/miscompile.c) $(HARNESS) $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=rg_graph_do -o $@ $(filter %.o,$^) $(HARNESS_LIBS)

$(BUILD)/tests/engines: $(call objects,tests/gate/fixture.c tests/timing/saved_figures.c) \
	| $(BUILD)/tests/rastergate-miscompiling
