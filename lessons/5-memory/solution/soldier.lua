local CAMPS = { { x = 11, y = 2 }, { x = 11, y = 8 }, { x = 2, y = 8 } }
local camp_index = 1

---@param info UnitInfo
return function(info)
  local camp = CAMPS[camp_index]
  if distance(info.x, info.y, camp.x, camp.y) > 1 then return toward(info, camp.x, camp.y) end

  local dir = direction(camp.x - info.x, camp.y - info.y)
  if dir and info.env[dir].fixed then return fight(dir) end
  camp_index = camp_index + 1 -- this camp is destroyed
end
