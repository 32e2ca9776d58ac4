# The benchmarks. BENCH_FLAGS goes to `rastergate bench`; docs/benchmarks.md describes the rest.
PACKAGES += hyperfine jq bsdextrautils git libegl-dev libgl-dev libopengl-dev libgl1-mesa-dri libegl-mesa0

BENCH_OUT := $(BUILD)/bench
# The groups of scenes that bench/targets.jq sets targets on.
WORKLOADS := fill-blend gouraud-depth mesh-200k mesh-5k ripples sprites sunbeams texture-bilinear texture-nearest
SHADER_SCENES := bit-work blur clouds mandelbrot pbr ray-march skinning
TECHNIQUE_SCENES := deferred particles shadow-map
RDP_DUMPS := rdp-world-3d rdp-sprites-2d rdp-blended-rects
PEER_SCENES ?= $(WORKLOADS) $(SHADER_SCENES) $(TECHNIQUE_SCENES) $(RDP_DUMPS)
GATED_SCENES ?= $(WORKLOADS) $(SHADER_SCENES) $(TECHNIQUE_SCENES) $(RDP_DUMPS) lights n64-rectangles ps2-sprites \
	ps2-render-to-texture
scene_files = $(patsubst bench/rdp-%.lua,bench/rdp-%.rdp,$(1:%=bench/%.lua))
bench_files = --json $(BENCH_OUT)/$(1).json --markdown $(BENCH_OUT)/$(1).md --html $(BENCH_OUT)/$(1).html \
	--heat-maps $(BENCH_OUT)

.PHONY: bench bench-peers bench-compile bench-targets bench-against bench-commands bench-gate-experiment mesa gl-peer check-peer

bench: all ## time the scenes of bench/ on every pipeline
	$(call brief,RUN) $(RASTERGATE) bench bench $(call bench_files,bench) $(BENCH_FLAGS)

GL_PEER := $(BUILD)/gl-peer
gl-peer: $(GL_PEER) ## build the OpenGL peer, which nothing else needs

$(GL_PEER): $(call objects,$(wildcard bench/gl-peer/*.c)) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) -Wl,--as-needed $(HARNESS_LIBS) -lEGL -lOpenGL

# One step in a channel is rounding. ci/peer-expectations.txt gives the reason for all that differs by more.
CHECK_PEER = $(RASTERGATE) check --renderer "$(GL_PEER) {frame} {out}" --channel 1 \
	--expectations ci/peer-expectations.txt --out $(BUILD)/peer

check-peer: $(RASTERGATE) $(GL_PEER) ## hold every case that OpenGL can draw against llvmpipe
	$(call brief,RUN) $(CHECK_PEER) $(CHECK_FLAGS)

# A second Mesa, beside the system's. Each workload is compared with the quicker of the two.
MESA_PREFIX ?= $(wildcard $(BUILD)/mesa)
MESA_ENV = env LD_LIBRARY_PATH='$(abspath $(MESA_PREFIX))/lib' \
	__EGL_VENDOR_LIBRARY_DIRS='$(abspath $(MESA_PREFIX))/share/glvnd/egl_vendor.d'
PEERS = --peer "$(GL_PEER) --serve" $(if $(MESA_PREFIX),--peer "$(MESA_ENV) $(GL_PEER) --serve")

mesa: ## fetch conda-forge's Mesa with micromamba, for bench-peers
	@command -v micromamba >/dev/null || { echo "make mesa needs micromamba; or set MESA_PREFIX" >&2; exit 1; }
	$(call brief,GEN,$(BUILD)/mesa) micromamba create --yes --prefix $(abspath $(BUILD))/mesa --override-channels --channel conda-forge mesalib libegl

bench-peers: all $(GL_PEER) ## time scenes beside llvmpipe, and show the speed targets; PEER_SCENES=... names some
	$(if $(MESA_PREFIX),test -d '$(MESA_PREFIX)/share/glvnd/egl_vendor.d',@echo "Only the system's Mesa: 'make mesa' adds a newer one.")
	$(call brief,RUN) $(RASTERGATE) bench $(call scene_files,$(PEER_SCENES)) --threads 1,2 --scaling $(PEERS) \
		$(call bench_files,peers) $(BENCH_FLAGS)
	@echo
	@$(SHOW_TARGETS)

FIGURES ?= $(BENCH_OUT)/peers.json
SHOW_TARGETS = mkdir -p $(BENCH_OUT) && jq --raw-output --slurp --from-file bench/targets.jq --arg workloads '$(WORKLOADS)' \
	--arg shaders '$(SHADER_SCENES)' --arg techniques '$(TECHNIQUE_SCENES)' $(FIGURES) >$(BENCH_OUT)/targets.tsv && \
	column -t -s "$$(printf '\t')" $(BENCH_OUT)/targets.tsv

bench-targets: ## show the speed targets again; FIGURES=... names the JSON files of other runs
	@$(SHOW_TARGETS)

REF ?= HEAD
bench-against: all ## fail if this tree is slower than REF=<git ref>; GATED_SCENES=... names some scenes
	$(call brief,MAKE,'$(REF)') MAKE='$(MAKE)' CC='$(CC)' CFLAGS='$(CFLAGS)' bench/build-ref.sh '$(REF)' $(BUILD)/against
	$(call brief,RUN) $(RASTERGATE) bench $(call scene_files,$(GATED_SCENES)) --against $(BUILD)/against/rastergate \
		--against-ref '$(REF)' $(call bench_files,against) $(BENCH_FLAGS)

bench-commands: all $(GL_PEER) ## time whole commands with hyperfine
	$(call brief,RUN) bench/commands.sh $(BUILD) '$(CHECK_PEER)' $(COMMAND_SCENE)

# The command as it is, but for every replay taking 15% longer.
$(BUILD)/rastergate-slowed: $(call objects,src/cli/main.c bench/slowdown.c) $(HARNESS) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=rg_renderer_replay -o $@ $(filter %.o,$^) $(HARNESS_LIBS)

bench-gate-experiment: all $(BUILD)/rastergate-slowed ## try the speed gate on the same build, and on a slowed one
	$(call brief,RUN) bench/gate-experiment.sh $(RASTERGATE) $(BUILD)/rastergate-slowed $(or $(BENCH_FLAGS),$(call scene_files,$(WORKLOADS)))

$(BUILD)/bench-compile: $(call objects,bench/compile_time.c) $(LIBRARY)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -pthread -lm

bench-compile: $(BUILD)/bench-compile ## time the compiler against the size of a kernel
	$(call brief,RUN) $<
