-- same hash in every run, and no fault: a coroutine persists across calls
local plan = coroutine.wrap(function()
  while true do
    for _, dir in ipairs(DIRECTIONS) do coroutine.yield(dir) end
  end
end)
return function(info) return plan() end
