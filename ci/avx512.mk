# Runs the avx512 pipeline in Bochs, where the CPU lacks it. ci/avx512.sh names the packages that this needs.
AVX512_BUILD := $(BUILD)/avx512
AVX512_KERNEL ?= $(AVX512_BUILD)/vmlinuz
AVX512_FRAMES ?= 300

.PHONY: check-avx512-emulated
check-avx512-emulated: $(AVX512_BUILD)/digest $(AVX512_BUILD)/random-frames $(AVX512_KERNEL)
check-avx512-emulated: $(RASTERGATE) ## compare AVX-512 in Bochs with scalar
	ci/avx512.sh $(abspath $(BUILD) $(AVX512_KERNEL)) $(AVX512_FRAMES)

$(BUILD)/obj/ci/%.o: FILE_CFLAGS += -Itests

$(AVX512_BUILD)/digest: $(call objects,ci/avx512/digest.c) $(HARNESS) $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LINK) $(CC) $(CFLAGS) -static -pthread -o $@ $^ -lxxhash -lm

$(AVX512_BUILD)/random-frames: $(call objects,ci/avx512/random_frames.c) $(RANDOM_FRAMES) $(HARNESS) $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(HARNESS_LIBS)

# Unpacked, not installed: installing a kernel would change what this machine boots.
$(AVX512_BUILD)/vmlinuz:
	@mkdir -p $(@D) && rm -f $(@D)/*.deb
	@cd $(@D) && apt-get download $$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ {print $$2; exit}')
	$(call brief,GEN) dpkg-deb --fsys-tarfile $(@D)/*.deb | tar -xO --wildcards './boot/vmlinuz-*' > $@
	@rm $(@D)/*.deb
