-- The orders that soldiers and peons obey alike.

local script = require("script")

---Peons first, then the wounded, then buildings.
---@param sq Square
local function appeal(sq)
  local unit = sq.mobile
  if unit and unit.enemy then return (unit.kind == "peon" and 2e6 or 1e6) - unit.health end
  return sq.fixed and sq.fixed.enemy and -1
end

local function strike()
  local dir = script.best(appeal)
  return dir and fight(dir)
end

local function nothing() end

local raids = {}

function raids.none()
  while true do script.act(strike() or wait(20000)) end
end

---@param order Order
function raids.move(order)
  while true do
    script.walk(order, 0, nothing)
    script.act(wait(5000))
  end
end

---@param order Order
function raids.guard(order)
  while true do
    script.walk(order, 2, strike)
    script.act(strike() or wait(5000))
  end
end

---@param order Order
function raids.fight(order)
  local place = { x = order.x or script.info.x, y = order.y or script.info.y }
  while true do
    script.walk(place, 1, strike)
    while strike() do script.act(strike()) end
    place = { x = math.random(game.width), y = math.random(game.height) }
    script.act(nil)
  end
end

return raids
