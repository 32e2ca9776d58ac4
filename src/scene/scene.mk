PACKAGES += liblua5.4-dev binutils
BASE_CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags lua5.4 2>/dev/null))

# Lua is linked as one object that holds only the libraries a scene may use, and whose calls to anything
# that differs between machines go to our own functions. That reaches `^` and `..` inside the interpreter.
LUA_ARCHIVE ?= $(shell $(CC) -print-file-name=liblua5.4.a)
OBJCOPY ?= objcopy
LUA_ROOTS := lua_newstate $(addprefix luaopen_,base coroutine math string table utf8)
LUA_RENAMES := $(foreach f,sin cos tan asin acos atan2 exp log log2 log10 pow,$(f)=rg_$(f)) strcoll=strcmp \
	snprintf=rg_lua_snprintf __snprintf_chk=rg_lua_snprintf_checked
# Lua's files call ours in place of these of its own, which ours may still call.
LUA_WRAPS := lua_topointer=rg_lua_label luaH_finishset=rg_lua_finish_store luaH_set=rg_lua_raw_store \
	luaH_setint=rg_lua_raw_store_at
LUA_WRAP_FLAGS := $(foreach wrap,$(LUA_WRAPS),--wrap=$(firstword $(subst =, ,$(wrap))))

$(HARNESS): $(BUILD)/obj/lua.o

$(BUILD)/obj/lua.o: src/scene/scene.mk
	@mkdir -p $(@D)
	$(call brief,LINK) $(LD) -r $(addprefix -u ,$(LUA_ROOTS)) $(LUA_WRAP_FLAGS) -o $@ $(LUA_ARCHIVE) && \
		$(OBJCOPY) $(addprefix --redefine-sym ,$(LUA_RENAMES) $(LUA_WRAPS:%=__wrap_%)) $@
