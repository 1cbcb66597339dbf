local MAX_PEONS, MAX_BARRACKS, ARMY_SIZE = 2, 0, 16

---@param info PlayerInfo
---@return "farm"|"barracks"|nil
local function choose_building(info)
  local counts = { farm = info.farms, barracks = info.barracks }
  for _, site in ipairs(info.siteslist) do counts[site.kind] = counts[site.kind] + 1 end
  if info.food.used + 2 > counts.farm * game.rules.units_per_farm then return "farm" end
  if counts.barracks < MAX_BARRACKS then return "barracks" end
end

---@param info PlayerInfo
local function spend_resources(info)
  local building = choose_building(info)
  if building and info.resources >= game.rules[building .. "_price"] then
    for _, peon in ipairs(info.peonslist) do
      if peon.doing ~= "build" then return send(peon.id, { kind = "build", building = building }) end
    end
  end
  if info.peons < MAX_PEONS then train("peon") end
  while train("soldier") do end
end

---@param info PlayerInfo
local function command_army(info)
  if info.soldiers < ARMY_SIZE then return end
  for _, soldier in ipairs(info.soldierslist) do
    if soldier.action.kind ~= "fight" then
      send(soldier.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y })
    end
  end
end

---@param info PlayerInfo
return function(info)
  spend_resources(info)
  command_army(info)
end
