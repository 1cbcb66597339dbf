/* The layout of the Lua structures that layout.rs mirrors. The C compiler checks each line that starts
** with ASSERT_ against Lua's headers, and build.rs copies it for rustc to check against the mirror. */

#ifdef lapi_c
#include "lgc.h"
#include "lstate.h"
#include "ltable.h"

#define STATIC_ASSERT(condition) extern char lua_layout_mismatch[(condition) ? 1 : -1]
#define ASSERT_SIZE(type, size) STATIC_ASSERT(sizeof(type) == (size))
/* For a structure of which only the first `size` bytes are mirrored. */
#define ASSERT_PREFIX_SIZE(type, size) STATIC_ASSERT(sizeof(type) >= (size))
#define ASSERT_FIELD(type, field, offset, size) \
  STATIC_ASSERT(offsetof(type, field) == (offset) && sizeof(((type *)0)->field) == (size))
#define ASSERT_CONSTANT(rust_name, value, c_expression) STATIC_ASSERT((c_expression) == (value))

typedef struct NodeKey NodeKey;
struct AlignedInteger { char padding; lua_Integer integer; };
#define POINTER sizeof(void *)
#define INTEGER_ALIGN offsetof(struct AlignedInteger, integer)

ASSERT_PREFIX_SIZE(lua_State, 5 * POINTER);
ASSERT_FIELD(lua_State, top, 2 * POINTER, POINTER);
ASSERT_FIELD(lua_State, ci, 4 * POINTER, POINTER);

ASSERT_PREFIX_SIZE(CallInfo, 2 * POINTER);
ASSERT_FIELD(CallInfo, func, 0, POINTER);
ASSERT_FIELD(CallInfo, top, POINTER, POINTER);

ASSERT_SIZE(Value, 8);
ASSERT_SIZE(TValue, 8 + INTEGER_ALIGN);
ASSERT_SIZE(StackValue, 8 + INTEGER_ALIGN);
ASSERT_FIELD(TValue, value_, 0, 8);
ASSERT_FIELD(TValue, tt_, 8, 1);

ASSERT_PREFIX_SIZE(TString, POINTER + 8);
ASSERT_FIELD(TString, hash, POINTER + 4, 4);

ASSERT_PREFIX_SIZE(CClosure, 4 * POINTER);
ASSERT_FIELD(CClosure, nupvalues, POINTER + 2, 1);
ASSERT_CONSTANT(UPVALUES_OFFSET, 4 * POINTER, offsetof(CClosure, upvalue));

ASSERT_PREFIX_SIZE(Table, 3 * POINTER + 8);
ASSERT_FIELD(Table, marked, POINTER + 1, 1);
ASSERT_FIELD(Table, flags, POINTER + 2, 1);
ASSERT_FIELD(Table, lsizenode, POINTER + 3, 1);
ASSERT_FIELD(Table, asize, POINTER + 4, 4);
ASSERT_FIELD(Table, array, POINTER + 8, POINTER);
ASSERT_FIELD(Table, node, 2 * POINTER + 8, POINTER);

ASSERT_SIZE(Node, 24);
ASSERT_FIELD(NodeKey, value_, 0, 8);
ASSERT_FIELD(NodeKey, tt_, 8, 1);
ASSERT_FIELD(NodeKey, key_tt, 9, 1);
ASSERT_FIELD(NodeKey, next, 12, 4);
ASSERT_FIELD(NodeKey, key_val, 16, 8);

ASSERT_CONSTANT(NIL, 0, LUA_VNIL);
ASSERT_CONSTANT(FALSE, 1, LUA_VFALSE);
ASSERT_CONSTANT(TRUE, 17, LUA_VTRUE);
ASSERT_CONSTANT(LIGHT_USERDATA, 2, LUA_VLIGHTUSERDATA);
ASSERT_CONSTANT(INTEGER, 3, LUA_VNUMINT);
ASSERT_CONSTANT(FLOAT, 19, LUA_VNUMFLT);
ASSERT_CONSTANT(SHORT_STRING, 68, ctb(LUA_VSHRSTR));
ASSERT_CONSTANT(LONG_STRING, 84, ctb(LUA_VLNGSTR));
ASSERT_CONSTANT(TABLE, 69, ctb(LUA_VTABLE));
ASSERT_CONSTANT(LUA_CLOSURE, 70, ctb(LUA_VLCL));
ASSERT_CONSTANT(LIGHT_FUNCTION, 22, LUA_VLCF);
ASSERT_CONSTANT(C_CLOSURE, 102, ctb(LUA_VCCL));
ASSERT_CONSTANT(THREAD, 72, ctb(LUA_VTHREAD));
ASSERT_CONSTANT(TYPE_MASK, 15, novariant(0xff));
ASSERT_CONSTANT(BLACK, 32, bitmask(BLACKBIT));
ASSERT_CONSTANT(DUMMY_NODE, 64, BITDUMMY);
ASSERT_CONSTANT(MAX_RESULTS, 250, MAXRESULTS);
ASSERT_CONSTANT(BYTES_PER_SCAN, 64, BYTES_PER_SCAN);
#endif
