/* Charges the operand-dependent work of an instruction against the call's budget. Each macro
** wraps calls in one of Lua's source files, where `L` is in scope. docs/sandbox.md lists the costs. */

#if defined(lvm_c) || defined(lapi_c) || defined(lobject_c) || defined(lmathlib_c)
#include <string.h>

/* Stops the call before its next instruction if this exceeds the budget. It never raises. */
void wozcraft_charge(lua_State *L, size_t instructions);

static inline void charge(lua_State *L, size_t instructions) {
  if (instructions != 0 && L != NULL) wozcraft_charge(L, instructions);
}

#define BYTES_PER_COPY 256
#define BYTES_PER_SCAN 64
#define VALUES_PER_MOVE 16
#define FLOAT_TO_STRING_COST 20
#define WIDE_MODULO_COST 20
#define FREE_METATABLE_LINKS 8
#endif

#if defined(lvm_c) || defined(lmathlib_c)
/* `fmod` takes one step for each bit by which the exponents differ. */
#define fmod(a, b) (charge(L, fabs(a) > 0x1p128 * fabs(b) ? WIDE_MODULO_COST : 0), fmod(a, b))
#endif

#ifdef lstrlib_c
/* `string.rep` copies its string once for each repeat, and a call for each byte would cost more
** than it is charged. */
#include <string.h>
static inline void copy_bytes(void *target, const void *source, size_t size) {
  if (size == 1) *(char *)target = *(const char *)source;
  else memcpy(target, source, size);
}
#undef memcpy
#define memcpy copy_bytes
#endif

#ifdef lobject_c
/* An error message can quote a string of any length, such as a `__name`. */
#include "lstring.h"
#define luaS_newlstr(L, bytes, length) \
  (charge(L, (length) / BYTES_PER_COPY), luaS_newlstr(L, bytes, length))
#endif

#if defined(lvm_c) || defined(lapi_c)
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"

/* Hashing a key and parsing a numeral both read the whole string. */
static inline void charge_scan(lua_State *L, const TValue *value) {
  if (ttislngstring(value)) charge(L, tsvalue(value)->u.lnglen / BYTES_PER_SCAN);
}

#define luaH_get(table, key, result) (charge_scan(L, key), luaH_get(table, key, result))
#define luaH_pset(table, key, value) (charge_scan(L, key), luaH_pset(table, key, value))
#define luaO_tostring(L, number) \
  (charge(L, ttisfloat(number) ? FLOAT_TO_STRING_COST : 0), luaO_tostring(L, number))
#undef tonumber
#define tonumber(value, result) \
  (ttisfloat(value) ? (*(result) = fltvalue(value), 1) \
                    : (charge_scan(L, value), luaV_tonumber_(value, result)))

/* Strings of different lengths differ without being read. */
static inline void charge_equality(lua_State *L, TString *a, TString *b) {
  if (tsslen(a) == tsslen(b)) charge(L, tsslen(a) / BYTES_PER_COPY);
}

#undef luaV_rawequalobj
#define luaV_rawequalobj(a, b) \
  (ttislngstring(a) && ttislngstring(b) ? charge_equality(L, tsvalue(a), tsvalue(b)) : (void)0, \
   luaV_equalobj(NULL, a, b))
#endif

#ifdef lapi_c
#define luaH_set(L, table, key, value) (charge_scan(L, key), luaH_set(L, table, key, value))
#define luaV_tointeger(value, result, mode) \
  (charge_scan(L, value), luaV_tointeger(value, result, mode))
#define luaO_str2num(text, result) \
  (charge(L, strlen(text) / BYTES_PER_SCAN), luaO_str2num(text, result))
#endif

#ifdef lvm_c
#define luaS_eqstr(a, b) (charge_equality(L, a, b), luaS_eqstr(a, b))
#define luaS_createlngstrobj(L, length) \
  (charge(L, (length) / BYTES_PER_COPY), luaS_createlngstrobj(L, length))
#define luaD_poscall(L, ci, count) \
  (charge(L, (size_t)(count) / VALUES_PER_MOVE), luaD_poscall(L, ci, count))

static inline void get_varargs(lua_State *L, CallInfo *ci, StkId target, int count, int table) {
  ptrdiff_t offset = savestack(L, target);
  luaT_getvarargs(L, ci, target, count, table);
  if (count < 0) charge(L, (size_t)(L->top.p - restorestack(L, offset)) / VALUES_PER_MOVE);
}
#define luaT_getvarargs get_varargs

/* This file tests for a function only at link number `loop` of an `__index` or `__newindex` chain. */
#undef ttisfunction
#define ttisfunction(value) \
  (charge(L, loop >= FREE_METATABLE_LINKS), checktype(value, LUA_TFUNCTION))

/* Orders by bytes, as the "C" locale does. */
static inline int compare_strings(lua_State *L, TString *a, TString *b) {
  size_t a_length = tsslen(a), b_length = tsslen(b);
  size_t shorter = a_length < b_length ? a_length : b_length;
  charge(L, shorter / BYTES_PER_COPY);
  int order = memcmp(getstr(a), getstr(b), shorter);
  return order != 0 ? order : (a_length > b_length) - (a_length < b_length);
}

/* This file both defines and calls these two functions. The first token of the first argument
** selects the expansion: it is `const` only in the definition. */
#define l_strcmp(a, b) STRCMP_##a, b)
#define STRCMP_const unused_strcmp(const
#define STRCMP_tsvalue(value) compare_strings(L, tsvalue(value)
#define luaV_tointeger(value, result, mode) TOINTEGER_##value, result, mode)
#define TOINTEGER_const (luaV_tointeger)(const
#define TOINTEGER_lim (charge_scan(L, lim), luaV_tointeger)(lim
#endif
