---@param info UnitInfo
return function(info)
  print("I am at", info.x, info.y)
  return "e"
end
