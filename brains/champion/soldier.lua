-- A veteran: it strikes where a blow is likeliest to kill, and searches far and wide.

local ways = require("ways")

local waypoint ---@type Point? where it searches

---@param info UnitInfo
---@return Direction?
local function best_blow(info)
  local choice, lowest = nil, math.huge
  for _, dir in ipairs(ways) do
    local sq = info.env[dir]
    if sq and sq.mobile and sq.mobile.enemy then
      -- A soldier hurts a peon nearly twice as much.
      local toughness = sq.mobile.kind == "peon" and sq.mobile.health * 0.6 or sq.mobile.health
      if toughness < lowest then choice, lowest = dir, toughness end
    elseif sq and not choice and sq.fixed and sq.fixed.enemy then
      choice = dir
    end
  end
  return choice
end

---@param info UnitInfo
---@return Action|Direction|nil
return function(info)
  local order = info.action
  waypoint = not info.fresh and waypoint or nil
  local blow = order.kind ~= "move" and best_blow(info)
  if blow then return fight(blow) end

  local place = waypoint or order
  local is_posted = order.kind == "guard" and distance(info.x, info.y, place.x, place.y) <= 2
  if is_posted then return wait(30000) end
  local step, why = toward(info, place.x or info.x, place.y or info.y)
  if step then return step end
  if order.kind ~= "fight" then return wait(why == "blocked" and 1000 or 30000) end
  if why == "blocked" and math.random(10) > 1 then return wait(300) end
  waypoint = { x = math.random(game.width), y = math.random(game.height) }
end
