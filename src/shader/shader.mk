PACKAGES += glslc spirv-tools spirv-headers
