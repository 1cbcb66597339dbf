-- Helpers for the programs that run in both the sandbox and stock Lua.

local function format_values(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    local value = parts[i]
    if type(value) == "string" then
      parts[i] = "<" .. table.concat({ value:byte(1, -1) }, ".") .. ">"
      if not value:find("[^ -~]") then parts[i] = "<" .. value .. ">" end
    else
      parts[i] = type(value) == "table" and "table" or tostring(value)
    end
  end
  return table.concat(parts, ",")
end

-- Error messages differ between the two, so only the failure is compared.
local function format_result(body)
  local results = table.pack(pcall(body))
  return results[1] and format_values(table.unpack(results, 2, results.n)):sub(1, 1000) or "fails"
end

local function collect_matches(iterator)
  local matches = {}
  for a, b in iterator do matches[#matches + 1] = format_values(a, b) end
  return table.concat(matches, ";")
end

local function create_proxy(list)
  return setmetatable({}, { __index = list, __newindex = list, __len = function() return #list end })
end

local log_text = ""

local function log(...)
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) == "string" and #values[i] > 9 then values[i] = "error" end
  end
  log_text = log_text .. format_values(table.unpack(values, 1, values.n)) .. ";"
end

-- In the sandbox a handler runs after variables are closed, so this one returns the error unchanged.
local function call_with_handler(body)
  local call_count = 0
  local results = table.pack(xpcall(body, function(error_value) call_count = call_count + 1 return error_value end, 1))
  return call_count, table.unpack(results, 1, results.n)
end

local function call_with_close(body)
  local _ <close> = setmetatable({}, { __close = function(_, error_value) log("closed", error_value) end })
  return body()
end

local function call_wrapped(body) return coroutine.wrap(body)(1) end

local function run_to_end(body)
  local thread = coroutine.create(body)
  repeat
    local results = table.pack(coroutine.resume(thread, 7, 8))
    if not results[1] then log(coroutine.close(thread)) end
    log(table.unpack(results, 1, results.n))
  until coroutine.status(thread) == "dead"
end

local function resume_and_close(body)
  local thread = coroutine.create(body)
  coroutine.resume(thread)
  return coroutine.close(thread)
end
