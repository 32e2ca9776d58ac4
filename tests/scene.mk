# No files of src/scene/ or src/model/ call each other in a circle. The sandbox knows neither the description
# nor the bindings, and those do not know each other.
.PHONY: scene-layers
test-scene: scene-layers
scene-layers: $(call objects,$(filter src/scene/% src/model/%,$(HARNESS_SOURCES)))
	@nm -gAP $^ | awk '$$3 == "U" { used[$$1, $$2] } $$3 != "U" { home[$$2] = $$1 } END { \
		for (use in used) { split(use, part, SUBSEP); if (part[2] in home) print part[1], home[part[2]] } }' | \
		tsort >/dev/null
	@! grep -rn '"scene/bindings/' src/scene/sandbox src/scene/description
	@! grep -rn '"scene/description/' src/scene/sandbox src/scene/bindings

$(call objects,tests/scene/test_machine_faults.c): FILE_CFLAGS += $(ASSIMP_CPPFLAGS)
