-- The body of a brain that calls some of `functions` with edge-case arguments, and prints the results.
local function pick(list) return list[math.random(#list)] end
local cycle, deep = {}, {}
cycle[1], cycle[cycle] = cycle, cycle
for _ = 1, 40 do deep = { deep, x = 1 } end
local proxy = setmetatable({}, {
  __index = function(_, key) return key end,
  __newindex = function() end,
  __len = function() return pick({ 3, -1, 1.5, "x", 100 }) end,
  __lt = function() return true end,
  __tostring = function() return pick({ "proxy", 1, {} }) end,
  __pairs = function() return 1 end,
  __call = error,
})
local values = {
  0, 1, 2, -1, 3, 40, 0.5, -0.0, 0 / 0, 1 / 0, 1e300, math.maxinteger, math.mininteger, true, false,
  "", "n", "farm", "peon", "7", "#", "%s%d%q", "%5.2f%c%a", "(.)(%b())()", "[^", "%1", ".-", "\0\xff\x80", "é", "i3zs2",
  ("ab"):rep(200), ("(.?)"):rep(32), {}, { 3, 1, 2 }, { "b", "a", x = {} }, cycle, deep, proxy, info, wait(),
  pick(functions), pick(functions), function(...) return ... end, coroutine.create(pick(functions)), (coroutine.running()),
}
for _ = 1, 20 do
  local arguments = { n = math.random(0, 4) }
  for i = 1, arguments.n do arguments[i] = values[math.random(#values + 2)] end
  local results = table.pack(pcall(pick(functions), table.unpack(arguments, 1, arguments.n)))
  if type(results[2]) == "function" then results.iteration = { pcall(results[2], results[3], results[4]) } end
  if results[1] then pcall(print, results) else print(type(results[2]) == "string" and results[2]) end
end
