/* Lua's LUA_USER_H, which each of its files includes. It removes behavior that differs between
** machines or runs, and makes counting instructions cheap. */

#include <stddef.h>
#include <stdint.h>

/* The last digit of the C library's `pow` differs between platforms. */
double wozcraft_pow(double base, double exponent);
#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : wozcraft_pow(a, b))

/* C libraries read and write hexadecimal floats differently, so Lua's own code writes them. */
#undef lua_number2strx
#undef lua_strx2number
double wozcraft_parse_hex_float(const char *text, char **end);
#define lua_strx2number wozcraft_parse_hex_float

#if defined(lbaselib_c) || defined(lstrlib_c)
/* The window system sets the user's locale, in which these would not be ASCII's. */
static inline int is_in_range(int c, int first, int last) { return first <= c && c <= last; }
#undef isalnum
#undef isalpha
#undef iscntrl
#undef tolower
#undef toupper
#define isalnum(c) (isalpha(c) || isdigit(c))
#define isalpha(c) is_in_range((c) | ' ', 'a', 'z')
#define iscntrl(c) ((c) < ' ' || (c) == 127)
#define tolower(c) (is_in_range(c, 'A', 'Z') ? (c) + ' ' : (c))
#define toupper(c) (is_in_range(c, 'a', 'z') ? (c) - ' ' : (c))
#endif

#ifdef lmathlib_c
/* C leaves the exponent of an infinity or a NaN to each library. */
#define frexp(x, exponent) (isfinite(x) ? frexp(x, exponent) : (*(exponent) = 0, (x)))
#endif

#ifdef lobject_c
/* The sign of NaN differs between processors, so it is formatted without one. */
#undef l_sprintf
#define l_sprintf(text, size, format, value) \
  ((value) != (value) ? snprintf(text, size, "nan") : snprintf(text, size, format, value))
#endif

#ifdef ltable_c
/* Key positions determine when a table is rehashed, and that determines `#` of a list with holes. So
** they must depend neither on addresses nor on when the collector ran. */
#include "lobject.h"

/* A removed key keeps its node until the collector finds it dead. Here it is dead at once. */
#undef keytt
#define keytt(n) \
  ((n)->u.key_tt & BIT_ISCOLLECTABLE && isempty(gval(n)) ? LUA_TDEADKEY : (n)->u.key_tt)
#undef keyisshrstr
#define keyisshrstr(n) ((n)->u.key_tt == ctb(LUA_VSHRSTR) && !isempty(gval(n)))
#undef setnilkey
#define setnilkey(n) ((n)->u.key_tt = LUA_TNIL)

/* heap.rs puts a serial number before each object. Another allocator's blocks are fully aligned. */
static inline unsigned read_serial(const void *block) {
  uintptr_t address = (uintptr_t)block;
  return (unsigned)(address % 16 == 8 ? ((const uint64_t *)block)[-1] : address);
}

/* `key` is that of `mainpositionTV`. An action hashes by its code, and all light C functions collide. */
#undef point2uint
#define point2uint(pointer) \
  (ttislightuserdata(key)  ? (unsigned)(uintptr_t)pvalue(key) \
   : ttislcf(key)          ? 0u \
   : !ttisthread(key)      ? read_serial(gcvalue(key)) \
   : thvalue(key) == mainthread(G(thvalue(key))) ? 0u \
                           : read_serial((char *)thvalue(key) - offsetof(LX, l)))
#endif

#define LUA_GCPN 6 /* lua.h defines it later, and lstate.h needs it now */

#if defined(lapi_c) || defined(lmem_c) || defined(ltable_c)
/* A memory error runs no message handler, so its traceback is recorded here. */
#include "lmem.h"
void wozcraft_record_memory_error(lua_State *L);
#undef luaM_error
#define luaM_error(L) (wozcraft_record_memory_error(L), luaD_throw(L, LUA_ERRMEM))
#endif

#ifdef lauxlib_c
/* A string buffer whose allocation fails collects garbage and retries, as the core does. */
LUA_API int(lua_gc)(lua_State *L, int what, ...);
#define allocf(heap, block, old_size, size) resize_buffer(L, allocf, heap, block, old_size, size)
static inline void *resize_buffer(lua_State *L, lua_Alloc allocate, void *heap, void *block,
                                  size_t old_size, size_t size) {
  enum { COLLECT = 2 /* LUA_GCCOLLECT, which lua.h defines later */ };
  void *resized = allocate(heap, block, old_size, size);
  if (resized != NULL || size == 0) return resized;
  lua_gc(L, COLLECT);
  return allocate(heap, block, old_size, size);
}
#endif

#ifdef lvm_c
/* With a count hook set, Lua would call a function before every instruction just to count it. */
#include "ldebug.h"
#define luaG_traceexec(L, pc) (L->hookcount > 1 ? (L->hookcount--, 1) : luaG_traceexec(L, pc))
#endif

#ifdef lcorolib_c
/* A coroutine that closes itself jumps straight to its resumer, which would skip any Rust frame in
** between. Under such a frame it is not yieldable. */
#define lua_closethread(thread, L) \
  ((thread) == (L) && !lua_isyieldable(L) \
     ? luaL_error(L, "cannot close the running coroutine where it cannot yield") \
     : (lua_closethread)(thread, L))
#endif

#ifdef lapi_c
/* The parser counts its recursion together with the C calls under it, and passes an overflow to their
** message handler. Here neither its nesting limit nor its message depends on the caller. */
#include "ldo.h"
static inline TStatus parse_chunk(lua_State *L, ZIO *input, const char *name, const char *mode) {
  l_uint32 call_count = L->nCcalls;
  ptrdiff_t handler = L->errfunc;
  TStatus status;
  L->nCcalls -= getCcalls(L);
  L->errfunc = 0;
  status = luaD_protectedparser(L, input, name, mode);
  L->nCcalls = call_count;
  L->errfunc = handler;
  return status;
}
#define luaD_protectedparser parse_chunk
#endif

#include "lua_metering.h"
#include "lua_layout.h"
