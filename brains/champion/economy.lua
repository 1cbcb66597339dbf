-- Keeps the hall and every barracks busy, and every peon at work or, in need, at arms.

local intel = require("intel")

local rules = game.rules
local PEONS = math.max(14, game.width * game.height // 200)
local ORDERS_A_TURN = 12
local ALARM = 2 -- a peon takes up arms when an enemy is this near

local economy = {}

local busy_until = {} ---@type table<integer, number> when each peon should have reached its work

---@param info PlayerInfo
---@param peon UnitEntry
local function direct(info, peon)
  local enemy, range = intel.nearest(intel.units, peon)
  if enemy and range <= ALARM then
    busy_until[peon.id] = nil
    return peon.doing ~= "fight" and send(peon.id, { kind = "guard", x = peon.x, y = peon.y })
  end
  if peon.doing == "collect" or info.time < (busy_until[peon.id] or 0) then return false end
  local mine, steps = intel.nearest(intel.resources, peon)
  busy_until[peon.id] = info.time + (mine and steps * rules.step_ms or 2000)
  if not mine and peon.action.kind == "collect" then return false end
  return send(peon.id, { kind = "collect", x = mine and mine.x, y = mine and mine.y })
end

---The free peon nearest home, where a building is safest.
---@param info PlayerInfo
---@return UnitEntry?
local function builder(info)
  local free = {}
  for _, peon in ipairs(info.peonslist) do
    if peon.doing ~= "build" and peon.action.kind ~= "guard" then free[#free + 1] = peon end
  end
  return (intel.nearest(free, game.home)) --[[@as UnitEntry?]]
end

---@param info PlayerInfo
local function spend(info)
  local stock, owned = info.resources, { farm = info.farms, barracks = info.barracks }
  for _, site in ipairs(info.siteslist) do owned[site.kind] = owned[site.kind] + 1 end

  local kind ---@type string?
  if owned.farm * rules.units_per_farm <= info.food.used + info.barracks + 1 then
    kind = "farm"
  elseif owned.barracks == 0 then
    kind = "barracks"
  end
  if kind == "farm" and stock >= rules.farm_price or kind and stock >= rules.barracks_price then
    return kind
  end

  while train("soldier") do stock = stock - rules.soldier_price end
  local has_work = info.peons < math.min(PEONS, math.max(5, #intel.resources // 2))
  if has_work and train("peon") then stock = stock - rules.peon_price end
  if stock >= rules.barracks_price and owned.barracks < info.peons * 2 // 3 then return "barracks" end
end

---@param info PlayerInfo
function economy.run(info)
  local orders = 0
  for _, peon in ipairs(info.peonslist) do
    if orders < ORDERS_A_TURN and peon.doing ~= "build" and direct(info, peon) then orders = orders + 1 end
  end
  local building = spend(info)
  local peon = building and builder(info)
  if peon then
    busy_until[peon.id] = info.time + 1000
    send(peon.id, { kind = "build", building = building })
  end
end

return economy
