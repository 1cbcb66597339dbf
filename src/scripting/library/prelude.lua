-- The library functions that must let a coroutine yield through them, and so cannot be native functions.
-- Lua turns hooks off in an error handler and in a coroutine that a hook has killed, so code
-- there would run uncounted.

---@type table<string, any>, fun(body: function), fun(error: any): any
local globals, charge_for_coroutine, record_traceback = ...
local error, pairs, pcall, select = globals.error, globals.pairs, globals.pcall, globals.select
local coroutine, type, xpcall = globals.coroutine, globals.type, globals.xpcall
local close, create, wrap = coroutine.close, coroutine.create, coroutine.wrap
local isyieldable, running = coroutine.isyieldable, coroutine.running

---@param ok boolean
---@return any ...
local function rethrow(ok, ...)
  if ok then return ... end
  error((...), 0)
end

---@param body function
---@return function
local function protect(body)
  charge_for_coroutine(body)
  return function(...) return rethrow(xpcall(body, record_traceback, ...)) end
end

---@param body function
---@return thread
function coroutine.create(body) return create(protect(body)) end

---@param body function
---@return function
function coroutine.wrap(body) return wrap(protect(body)) end

-- A coroutine that closes itself jumps straight to its resumer, and must skip no native function.
---@return boolean, any
function coroutine.close(...)
  if (select("#", ...) == 0 or ... == running()) and not isyieldable() then
    error("cannot close the running coroutine where it cannot yield", 2)
  end
  return close(...)
end

---@param handler function
---@param ok boolean
---@return boolean, any ...
local function apply_handler(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, pcall(handler, (...))))
end

---@param body function
---@param handler function
---@return boolean, any ...
function globals.xpcall(body, handler, ...)
  if type(handler) ~= "function" then error("bad argument #2 to 'xpcall' (function expected)", 2) end
  return apply_handler(handler, pcall(body, ...))
end

-- Stock functions are light C functions, whose addresses differ between runs. Each gets a serial number.
---@type table<function, integer>
local serials, count = {}, 500

---@param values table
local function assign_serials(values)
  for _, value in pairs(values) do
    if type(value) == "table" then assign_serials(value) end
    if type(value) == "function" then
      count = count + 1
      serials[value] = count
    end
  end
end

assign_serials({ globals, (globals.ipairs({})) })
return serials
