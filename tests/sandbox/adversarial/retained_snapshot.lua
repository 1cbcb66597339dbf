-- no fault: a retained snapshot never changes
local first, time, amount
return function(info)
  if not first then first, time, amount = info, info.time, info.env.n.fixed.amount end
  assert(first.time == time and first.env.n.fixed.amount == amount, "the snapshot changed")
end
