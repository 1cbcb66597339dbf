-- A sentry. It stands still where it can, since whoever steps up to a waiting unit is hit first.

local look = require("look")

local patrol ---@type Point? the next stop of its search

---@param info UnitInfo
---@param place Point
---@param slack integer how near is near enough
local function hold(info, place, slack)
  local is_there = distance(info.x, info.y, place.x, place.y) <= slack
  return not is_there and toward(info, place.x, place.y) or wait(is_there and 30000 or 1000)
end

---@param info UnitInfo
local function advance(info)
  local stop = patrol or info.action
  local dir = stop.x and toward(info, stop.x, stop.y)
  if not dir then
    -- A search starts close by, where the rest of the enemy is likely to be.
    local range = patrol and math.max(game.width, game.height) // 2 or 3
    patrol = { x = info.x + math.random(-range, range), y = info.y + math.random(-range, range) }
  end
  return dir
end

---@param info UnitInfo
return function(info)
  local order = info.action
  if order.kind == "move" then return hold(info, order, 0) end
  if info.fresh then patrol = nil end

  local view = look(info)
  local foe = view.unit or view.building
  if foe then return fight(foe) end
  if order.kind == "guard" then return hold(info, order, 2) end
  if order.kind == "fight" then return advance(info) end
  return wait(30000)
end
