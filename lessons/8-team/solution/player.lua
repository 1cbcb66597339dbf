local PEONS, BARRACKS, ARMY = 6, 3, 16

---@param info PlayerInfo
local function spend(info)
  local have = { farm = info.farms, barracks = info.barracks }
  for _, site in ipairs(info.siteslist) do have[site.kind] = have[site.kind] + 1 end
  local building = info.food.used + 2 > 10 * have.farm and "farm" or have.barracks < BARRACKS and "barracks"
  if building and info.resources >= game.rules[building .. "_price"] then
    for _, peon in ipairs(info.peonslist) do
      if peon.doing ~= "build" then return send(peon.id, { kind = "build", building = building }) end
    end
  end
  if info.peons < PEONS then train("peon") end
  while train("soldier") do end
end

---@param info PlayerInfo
return function(info)
  spend(info)
  if info.soldiers < ARMY then return end
  for _, soldier in ipairs(info.soldierslist) do
    if soldier.action.kind ~= "fight" then
      send(soldier.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y })
    end
  end
end
