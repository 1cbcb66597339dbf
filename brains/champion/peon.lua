-- A peon that takes the richest square, so that two seldom dig for the same last load.

local soldier, ways = require("soldier"), require("ways")

local state = "collect" ---@type "travel"|"build"|"building"|"collect"
local expedition ---@type Point? where it looks for resources when the player knows of none

---@param info UnitInfo
local function mine(info)
  local richest, most = nil, 0
  for _, dir in ipairs(ways) do
    local fixed = info.env[dir] and info.env[dir].fixed
    local amount = fixed and fixed.amount or 0
    if amount > most then richest, most = dir, amount end
  end
  if richest then return collect(richest) end
  local step = expedition and toward(info, expedition.x, expedition.y)
  if not step then expedition = { x = info.x + math.random(-8, 8), y = info.y + math.random(-8, 8) } end
  return step
end

---@param info UnitInfo
local function lay_foundation(info)
  for _, dir in ipairs(ways) do
    local sq = info.env[dir]
    if sq and sq.fixed == nil and sq.mobile == nil then
      state = "building"
      return build(dir)
    end
  end
  return ways[math.random(8)]
end

---@param info UnitInfo
return function(info)
  local order = info.action
  local kind = order.kind
  if kind == "guard" or kind == "move" or kind == "fight" then return soldier(info) end

  if state == "building" then state = info.last == "ok" and "collect" or "build" end
  if info.fresh then state = "travel" end
  if state == "travel" then
    local step = order.x and distance(info.x, info.y, order.x, order.y) > 1 and toward(info, order.x, order.y)
    if step then return step end
    state = kind == "build" and "build" or "collect"
  end
  if state == "build" and info.last ~= "too_poor" then return lay_foundation(info) end
  return mine(info)
end
