-- The player sees farther than a peon, so it tells those that are out of work where to go.

local mines = {}

-- Each search reads all that is in sight, so a turn makes only a few.
local SEARCHES = 4

---@param info PlayerInfo
---@param peon UnitEntry
---@return Seen?
local function nearest(info, peon)
  local best, least = nil, math.huge
  for _, sq in ipairs(info.seen) do
    if sq.fixed and sq.fixed.amount then
      local steps = distance(peon.x, peon.y, sq.x, sq.y)
      if steps < least then
        steps = steps + math.random() -- a lot between equals
        if steps < least then best, least = sq, steps end
      end
    end
  end
  return best
end

local due = {} ---@type table<integer, number> when each peon should have reached its resource

---@param info PlayerInfo
function mines.assign(info)
  local searches = 0
  for _, peon in ipairs(info.peonslist) do
    if peon.doing == "collect" then
      due[peon.id] = nil
    elseif peon.doing ~= "build" and info.time >= (due[peon.id] or 0) and searches < SEARCHES then
      searches = searches + 1
      local sq = nearest(info, peon)
      local steps = sq and distance(peon.x, peon.y, sq.x, sq.y) or 0
      due[peon.id] = info.time + (steps + 3) * game.rules.step_ms
      if sq then send(peon.id, { kind = "collect", x = sq.x, y = sq.y }) end
    end
  end
end

return mines
