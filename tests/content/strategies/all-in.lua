-- Sends the four starting units at once.

local attack = { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y }

---@param info PlayerInfo
return function(info)
  if info.time > 0 then return end
  for _, peon in ipairs(info.peonslist) do send(peon.id, attack) end
  for _, soldier in ipairs(info.soldierslist) do send(soldier.id, attack) end
end
