-- same hash in every run, and no fault: garbage does not count against the memory limit
local kept = table.create(1500000)
return function(info)
  for _ = 1, 200 do local _ = ("0123456789"):rep(6000) end
  return kept[1]
end
