-- same hash in every run and on every platform: key collisions do not depend on addresses
local factories = {
  function() return {} end,
  function() return function() end end,
  function() return coroutine.create(print) end,
  function() return ({ math.abs, rawequal, type, (coroutine.running()) })[math.random(4)] end,
}

return function()
  local t, lengths = {}, 0
  for _ = 1, 200 do
    local key = factories[math.random(#factories)]()
    t[key] = true
    t[math.random(40)] = math.random(4) > 1 or nil
    if math.random(8) > 1 then t[key] = nil end
    lengths = lengths * 31 + #t
  end
  print(lengths)
end
