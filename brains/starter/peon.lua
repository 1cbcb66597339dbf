-- A peon collects, and builds when it is told to. It leaves the other orders to the soldier's brain.

local soldier = require("soldier")

local building ---@type string? what it has yet to build
local goal ---@type Point? where it is walking
local tried = false -- whether its last action was to build

---A direction in which the square passes the test, chosen by lot.
---@param info UnitInfo
---@param test fun(sq: Square): any
---@return Direction?
local function find(info, test)
  local found = {}
  for _, dir in ipairs(DIRECTIONS) do
    if info.env[dir] and test(info.env[dir]) then found[#found + 1] = dir end
  end
  return found[1] and found[math.random(#found)]
end

local function is_empty(sq) return not sq.fixed and not sq.mobile end
local function has_enemy(sq) return sq.mobile and sq.mobile.enemy end
local function has_resource(sq) return sq.fixed and sq.fixed.kind == "resource" end

---@param info UnitInfo
return function(info)
  local order = info.action
  if order.kind == "fight" or order.kind == "guard" or order.kind == "move" then return soldier(info) end
  if tried and info.last == "ok" then building = nil end
  if info.fresh then building, goal = order.building, order.x and order end
  tried = false

  local enemy = find(info, has_enemy)
  if enemy then return fight(enemy) end

  local step = goal and distance(info.x, info.y, goal.x, goal.y) > 1 and toward(info, goal.x, goal.y)
  if step then return step end
  goal = nil

  if building and info.last ~= "too_poor" then
    local plot = find(info, is_empty)
    tried = plot ~= nil
    return plot and build(plot, building) or DIRECTIONS[math.random(8)]
  end

  local resource = find(info, has_resource)
  if resource then return collect(resource) end
  goal = { x = info.x + math.random(-3, 3), y = info.y + math.random(-3, 3) }
end
