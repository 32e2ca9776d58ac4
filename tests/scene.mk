# In src/scene/ no files call each other in a circle, the sandbox knows neither of the other folders, and
# those do not know each other.
.PHONY: scene-layers
test-scene: scene-layers
scene-layers: $(call objects,$(filter src/scene/%,$(HARNESS_SOURCES)))
	@nm -gAP $^ | awk '$$3 == "U" { used[$$1, $$2] } $$3 != "U" { home[$$2] = $$1 } END { \
		for (use in used) { split(use, part, SUBSEP); if (part[2] in home) print part[1], home[part[2]] } }' | \
		tsort >/dev/null
	@! grep -rn '"scene/bindings/' src/scene/sandbox src/scene/description
	@! grep -rn '"scene/description/' src/scene/sandbox src/scene/bindings

$(call objects,tests/scene/test_machine_faults.c): FILE_CFLAGS += $(ASSIMP_CPPFLAGS)
