-- A berserker: it hits the weakest unit in reach, else a building, and never stops to regroup.

local scan = require("scan")

local x, y ---@type integer?, integer? where it charges

---@param sq Square
---@return integer?
local function as_victim(sq)
  local unit, building = sq.mobile, sq.fixed
  if unit and unit.enemy then return unit.health end
  return building and building.enemy and math.maxinteger - 1 or nil
end

---@param info UnitInfo
local function charge(info)
  if x and y then
    local dir, why = toward(info, x, y)
    if dir then return dir end
    if why == "blocked" and math.random(4) > 1 then return wait(300) end
  end
  x, y = math.random(game.width), math.random(game.height)
  return toward(info, x, y)
end

---@param info UnitInfo
return function(info)
  local order = info.action
  local kind = order.kind
  if info.fresh then x, y = order.x, order.y end

  local victim = kind ~= "move" and scan(info, as_victim)
  if victim then return fight(victim) end
  if kind == "fight" then return charge(info) end

  local slack = kind == "guard" and 2 or 0
  if not order.x or distance(info.x, info.y, order.x, order.y) <= slack then return wait(60000) end
  return toward(info, order.x, order.y) or wait(1000)
end
