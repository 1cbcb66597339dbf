-- A homebody: it hits back, and searches in widening rings around the hall, or where it was sent.

local look, soldier = require("look"), require("soldier")

local centre, ring = game.home, 2.0
local errand ---@type Point? where the player has sent it
local stroll ---@type Point? where it is looking for resources
local plan ---@type string? what it is to build
local is_building = false

---@param info UnitInfo
local function wander(info)
  local dir = stroll and toward(info, stroll.x, stroll.y)
  if dir then return dir end
  ring = math.min(ring + 0.25, math.max(game.width, game.height))
  local radius = math.floor(ring)
  stroll = { x = centre.x + math.random(-radius, radius), y = centre.y + math.random(-radius, radius) }
end

---@param info UnitInfo
local function work(info)
  local view = look(info)
  if view.unit then return fight(view.unit) end
  if errand then
    local dir = distance(info.x, info.y, errand.x, errand.y) > 1 and toward(info, errand.x, errand.y)
    if dir then return dir end
    centre, ring, errand, stroll = errand, 2.0, nil, nil
  end
  if not plan or info.last == "too_poor" then return view.resource and collect(view.resource) or wander(info) end
  is_building = view.plot ~= nil
  return view.plot and build(view.plot, plan) or wander(info)
end

---@param info UnitInfo
return function(info)
  local order = info.action
  if is_building and info.last == "ok" then plan = nil end
  is_building = false
  if info.fresh then plan, errand = order.building, order.x and order end
  local is_drafted = order.kind == "guard" or order.kind == "fight" or order.kind == "move"
  return (is_drafted and soldier or work)(info)
end
