-- Strength 1: collects, builds a barracks, and attacks with ten soldiers.

local PEONS, ARMY = 4, 10
local rules = game.rules

---The building that we need next, and its price.
---@param info PlayerInfo
---@return string?, integer?
local function needed(info)
  if #info.siteslist > 0 then return nil end
  if info.food.used >= info.food.max then return "farm", rules.farm_price end
  if info.barracks == 0 then return "barracks", rules.barracks_price end
end

---The player thinks twice a second. It trains units and gives them orders.
---@param info PlayerInfo
return function(info)
  local building, price = needed(info)
  if building and info.peons > 0 then
    if info.resources >= price then send(info.peonslist[1].id, { kind = "build", building = building }) end
  else
    train("soldier")
    if info.peons < PEONS then train("peon") end
  end

  if info.soldiers < ARMY then return end
  for _, soldier in ipairs(info.soldierslist) do
    if soldier.action.kind ~= "fight" then
      send(soldier.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y })
    end
  end
end
