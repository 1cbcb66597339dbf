-- Stands on and around the enemy's hall, so that its peons have no free square to spawn on.

---@param info PlayerInfo
return function(info)
  if info.time == 0 then send(info.peonslist[1].id, { kind = "build", building = "farm" }) end
  train("peon")
  local blockers = table.move(info.peonslist, 3, info.peons, info.soldiers + 1, info.soldierslist)
  for _, unit in ipairs(blockers) do
    if unit.action.kind == "none" then
      local dx, dy = math.random(-1, 1), math.random(-1, 1)
      send(unit.id, { kind = "move", x = game.enemy_home.x + dx, y = game.enemy_home.y + dy })
    end
  end
end
