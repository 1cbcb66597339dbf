---@param info UnitInfo
return function(info)
  if info.x == 7 then return "s" end
  return "e"
end
