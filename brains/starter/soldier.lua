-- A soldier hits whatever enemy is next to it, and otherwise goes where its order says.

-- Locals up here are this unit's own memory.
local ways = {} -- the directions, shuffled so that none is favoured
for i, dir in ipairs(DIRECTIONS) do table.insert(ways, math.random(i), dir) end
local search ---@type Point? where it looks for enemies, once it has been where it was sent

---A unit thinks whenever its last action has ended, and returns its next one.
---@param info UnitInfo
return function(info)
  local order = info.action
  if info.fresh then search = nil end
  if order.kind == "move" then return toward(info, order.x, order.y) or wait(1000) end

  for _, dir in ipairs(ways) do
    local sq = info.env[dir]
    if sq and (sq.mobile and sq.mobile.enemy or sq.fixed and sq.fixed.enemy) then return fight(dir) end
  end

  if order.kind == "fight" then
    local goal = search or order
    local dir, why = toward(info, goal.x or info.x, goal.y or info.y)
    if why == "blocked" and math.random(8) > 1 then return ways[math.random(8)] end
    if not dir then search = { x = math.random(game.width), y = math.random(game.height) } end
    return dir
  end
  if order.kind == "guard" and distance(info.x, info.y, order.x, order.y) > 2 then
    return toward(info, order.x, order.y) or wait(1000)
  end
  return wait(10000) -- an enemy or a new order ends the wait early
end
