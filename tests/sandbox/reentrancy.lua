-- The body of a brain that calls a native function from inside each callback that another can make.
-- `natives` lists every function, and `valid_arguments` holds values that the game's functions accept.
local function pick(list) return list[math.random(#list)] end
local function pick_arguments(extra)
  local arguments = { table.unpack(pick(valid_arguments)) }
  if extra then arguments[math.random(#arguments + 1)] = extra end
  return table.unpack(arguments, 1, 4)
end

local depth, callback_count = 0, 0
local metatable = {}
local object = setmetatable({}, metatable)
local function make_callback(result)
  return function()
    if depth < 2 then
      depth, callback_count = depth + 1, callback_count + 1
      for _ = 1, 3 do pcall(pick(natives), pick_arguments(math.random(2) == 1 and object)) end
      depth = depth - 1
    end
    return result
  end
end
for event, result in pairs({
  __tostring = "n", __index = "n", __newindex = true, __len = 2, __lt = true, __eq = true,
  __concat = "n", __call = "n", __pairs = next, __close = true,
}) do
  metatable[event] = make_callback(result)
end

local outer = natives[(turn + offset_seed) % #natives + 1]
for _, arguments in ipairs(valid_arguments) do
  for position = 1, #arguments + 1 do
    local copy = { table.unpack(arguments) }
    copy[position] = pick({ object, object, { object, object }, make_callback("n") })
    pcall(outer, table.unpack(copy))
  end
end
-- Whatever `outer` is, `mark` calls back in every turn.
local before = callback_count
mark_position[#mark_position + 1] = setmetatable({}, metatable)
pcall(mark, table.unpack(mark_position))
print("callbacks", callback_count > before)
