-- One of a crowd: it hits the first enemy that it finds, and looks for units before buildings.

local sweep ---@type Point? where it searches, once it has been where it was sent

---@param info UnitInfo
---@return Direction?
local function target(info)
  local env, first, building = info.env, math.random(8), nil
  for turn = first, first + 7 do
    local dir = DIRECTIONS[turn % 8 + 1]
    local sq = env[dir]
    if sq then
      if sq.mobile and sq.mobile.enemy then return dir end
      if sq.fixed and sq.fixed.enemy then building = dir end
    end
  end
  return building
end

local orders = {}

---@param info UnitInfo
---@param order Order
function orders.move(info, order)
  local dir, why = toward(info, order.x, order.y)
  return dir or wait(why == "blocked" and 1000 or 60000)
end

---@param info UnitInfo
---@param order Order
function orders.guard(info, order)
  if distance(info.x, info.y, order.x, order.y) <= 2 then return wait(60000) end
  return orders.move(info, order)
end

---@param info UnitInfo
---@param order Order
function orders.fight(info, order)
  local goal = sweep or order
  local dir, why = toward(info, goal.x or info.x, goal.y or info.y)
  -- If nobody ever gave up, a crowd could shut in those who have arrived.
  if why == "blocked" and math.random(10) > 1 then return wait(300) end
  if not dir then sweep = { x = math.random(game.width), y = math.random(game.height) } end
  return dir
end

---@param info UnitInfo
return function(info)
  local order = info.action
  if info.fresh then sweep = nil end
  local dir = order.kind ~= "move" and target(info)
  if dir then return fight(dir) end
  local obey = orders[order.kind]
  if obey then return obey(info, order) end
  return wait(60000)
end
