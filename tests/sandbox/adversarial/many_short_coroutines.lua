-- budget fault: each coroutine is short, but together they exceed the budget
local function explore(depth)
  if depth == 0 then return end
  for _ = 1, 4 do coroutine.wrap(explore)(depth - 1) end
end
return function(info)
  explore(30)
end
