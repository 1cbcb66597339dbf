---@param info UnitInfo
return function(info)
  local square = info.env["e"]
  if square and square.fixed and square.fixed.kind == "resource" then return collect("e") end
  return wait(1000)
end
