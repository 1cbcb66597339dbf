-- no fault: units are isolated
return function(info)
  assert(getmetatable("") == false, "the shared metatable of strings is reachable")
  local owner = ("").owner
  assert(owner == nil or owner == info.id, "another unit's value")
  string.owner = info.id
  assert(("").owner == info.id)
end
