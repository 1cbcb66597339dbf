-- Builds no barracks, and attacks with massed peons.

local WORKER_COUNT, ATTACKER_COUNT = 2, 8

---@param info PlayerInfo
return function(info)
  local _, reason = train("peon")
  if reason == "no_food" and info.peons > 0 and not info.siteslist[1] then
    send(info.peonslist[1].id, { kind = "build", building = "farm" })
  end
  if info.peons < WORKER_COUNT + ATTACKER_COUNT then return end
  for _, unit in ipairs(table.move(info.peonslist, WORKER_COUNT + 1, info.peons, info.soldiers + 1, info.soldierslist)) do
    if unit.action.kind ~= "fight" then send(unit.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y }) end
  end
end
