/* What every Lua binding needs: the frame being recorded, failures, and checked readers.

   Any of these functions that takes a lua_State may raise, and a limit of time or memory abandons the Lua
   state without running __gc. So never hold malloc'd memory across such a call: keep it in a front
   end's state, hand it to rg_lua_defer, or use rg_lua_scratch. */
#ifndef RG_SCENE_BINDINGS_BINDING_H
#define RG_SCENE_BINDINGS_BINDING_H

#include "scene/bindings/modules.h"
#include "scene/bindings/recording.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/files.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/objects.h"
#include "scene/sandbox/order.h"
#include "scene/sandbox/origin.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/registry.h"
#include "scene/sandbox/spelling.h"
#include "scene/sandbox/storage.h"
#include "scene/sandbox/warnings.h"

#endif
