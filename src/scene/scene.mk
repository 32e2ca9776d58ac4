PACKAGES += liblua5.4-dev
BASE_CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags lua5.4 2>/dev/null))
