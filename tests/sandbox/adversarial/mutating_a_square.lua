-- no fault: units are isolated, whether or not the write is allowed
return function(info)
  local sq = info.env.n
  assert(sq.owner == nil or sq.owner == info.id, "another unit's value")
  pcall(function() sq.owner = info.id end)
  pcall(rawset, sq, "owner", info.id)
end
