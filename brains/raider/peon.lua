-- A peon's two stories of its own: to collect, and to build.

local script, stories = require("script"), require("raids")

local function richness(sq) return sq.fixed and sq.fixed.amount end
local function emptiness(sq) return not sq.fixed and not sq.mobile and 0 end
local function nothing() end

local function dig()
  local dir = script.best(richness)
  return dir and collect(dir)
end

---Collects once, or else looks around nearby.
local function forage()
  local action, info = dig(), script.info
  if not action then
    script.walk({ x = info.x + math.random(-4, 4), y = info.y + math.random(-4, 4) }, 0, dig)
  end
  script.act(action)
end

---@param order Order
function stories.collect(order)
  if order.x then script.walk(order, 1, nothing) end
  while true do forage() end
end

---@param order Order
function stories.build(order)
  if order.x then script.walk(order, 1, nothing) end
  repeat
    local dir = script.best(emptiness)
    script.act(dir and build(dir) or DIRECTIONS[math.random(8)])
    local is_built = dir and script.info.last == "ok"
    if script.info.last == "too_poor" then forage() end
  until is_built
  while true do forage() end
end

stories.none = stories.collect
return script.brain(stories)
