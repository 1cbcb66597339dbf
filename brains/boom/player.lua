-- Strength 2: trains peons first and soldiers late, then wins by numbers.

local mines = require("mines")

local rules = game.rules
local PEONS = math.max(12, game.width * game.height // 256)
local PEONS_BEFORE_BARRACKS = 7
local ARMY = 24

local front = { x = game.enemy_home.x, y = game.enemy_home.y } ---@type Point
local is_attacking = false

---@param info PlayerInfo
---@param kind string
---@return integer
local function sites(info, kind)
  local count = 0
  for _, site in ipairs(info.siteslist) do
    if site.kind == kind then count = count + 1 end
  end
  return count
end

---Gives the job to the youngest peon that is free, which is likely to be near the hall.
---@param info PlayerInfo
---@param kind string
local function found(info, kind)
  for i = info.peons, 1, -1 do
    local peon = info.peonslist[i]
    if peon.doing ~= "build" then return send(peon.id, { kind = "build", building = kind }) end
  end
end

---Farms come first, then peons, then soldiers. What is left over goes into barracks.
---@param info PlayerInfo
local function invest(info)
  local food = (info.farms + sites(info, "farm")) * rules.units_per_farm
  if info.food.used + info.barracks >= food and info.resources >= rules.farm_price then
    return found(info, "farm")
  end
  local stock = info.resources
  if info.peons < PEONS and train("peon") then stock = stock - rules.peon_price end
  while train("soldier") do stock = stock - rules.soldier_price end

  local may_arm = info.peons >= PEONS_BEFORE_BARRACKS or not info.hall
  local has_enough = info.barracks + sites(info, "barracks") > info.peons // 2
  if may_arm and not has_enough and stock >= rules.barracks_price then found(info, "barracks") end
end

---Moves the front to the enemy nearest home, unless it is about there already.
---@param info PlayerInfo
local function move_front(info)
  local nearest, least = nil, math.huge
  for _, sq in ipairs(info.seen) do
    if sq.fixed and sq.fixed.enemy or sq.mobile and sq.mobile.enemy then
      local steps = distance(sq.x, sq.y, game.home.x, game.home.y) + math.random()
      if steps < least then nearest, least = sq, steps end
    end
  end
  if nearest and distance(nearest.x, nearest.y, front.x, front.y) > 3 then front = nearest end
end

---@param info PlayerInfo
return function(info)
  mines.assign(info) -- first, so that an order to build replaces one to collect
  invest(info)

  if is_attacking then move_front(info) end
  is_attacking = is_attacking or info.soldiers >= ARMY or info.time > game.timeout // 2
  local kind = is_attacking and "fight" or "guard"
  local place = is_attacking and front or game.home
  for _, soldier in ipairs(info.soldierslist) do
    local order = soldier.action
    if order.kind ~= kind or order.x ~= place.x or order.y ~= place.y then
      send(soldier.id, { kind = kind, x = place.x, y = place.y })
    end
  end
end
