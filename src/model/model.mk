PACKAGES += libassimp-dev libjansson-dev libjpeg-dev
MODULES += jansson libjpeg

# Assimp decodes Draco meshes. It is loaded on first use, under the name of the release whose headers we compile with.
ASSIMP_CPPFLAGS = -DRG_ASSIMP_SONAME='"$(call soname_of,assimp)"'
$(call objects,src/model/draco.c): FILE_CFLAGS += $(ASSIMP_CPPFLAGS)
LINT_CPPFLAGS += $(ASSIMP_CPPFLAGS)
EXTRA_LIBS += -ldl

# AddressSanitizer can pass on Assimp's exceptions only if the C++ runtime is there from the start.
KEEP_CXX_RUNTIME := -Wl,--push-state,--no-as-needed -l:libstdc++.so.6 -Wl,--pop-state
EXTRA_LIBS += $(if $(findstring address,$(filter -fsanitize=%,$(CFLAGS))),$(KEEP_CXX_RUNTIME))
