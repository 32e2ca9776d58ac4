PACKAGES += libpng-dev libdeflate-dev
MODULES += libpng libdeflate
