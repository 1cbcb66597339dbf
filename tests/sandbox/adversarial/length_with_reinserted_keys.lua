-- same hash in every run and on every platform: `#` does not depend on when the collector runs
local keys = { "a", "b", "c", "d", "e", "f", {}, {}, {}, ("long"):rep(20) }
local t = {}

return function()
  local lengths = 0
  for _ = 1, 12 do
    t[keys[math.random(#keys)]] = math.random(2) == 1 or nil
    t[math.random(20)] = math.random(3) > 1 or nil
    lengths = lengths * 31 + #t
  end
  if math.random(10) == 1 then t = {} end
  print(lengths)
end
