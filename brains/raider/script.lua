-- Lets a unit's brain be written as a story, from top to bottom: each order runs in a coroutine.

local script = {}

script.info = nil ---@type UnitInfo the unit's latest snapshot

---Does one action, and comes back when it has ended.
---@type fun(action: Action|Direction|nil)
script.act = coroutine.yield

---The neighbouring square with the highest score, if any has one. A lot decides between equals.
---@param score fun(sq: Square): number|false|nil
---@return Direction?
function script.best(score)
  local best, most = nil, -math.huge
  for _, dir in ipairs(DIRECTIONS) do
    local sq = script.info.env[dir]
    local points = sq and score(sq)
    points = points and points + math.random()
    if points and points > most then best, most = dir, points end
  end
  return best
end

---Walks until it is `near` enough or has no way, or a crowd has worn out its patience.
---Before each step, `distraction` may give an action to do instead.
---@param place Point
---@param near integer
---@param distraction fun(): Action?
function script.walk(place, near, distraction)
  while distance(script.info.x, script.info.y, place.x, place.y) > near do
    local dir, why = toward(script.info, place.x, place.y)
    if why and (why ~= "blocked" or math.random(10) == 1) then return end
    script.act(distraction() or dir or DIRECTIONS[math.random(8)])
  end
end

---A brain that starts the story for each new order. No story may end.
---@param stories table<string, fun(order: Order)> by the kind of order; `none` is for any other
function script.brain(stories)
  local story
  return function(info)
    script.info = info
    if info.fresh or not story then story = coroutine.wrap(stories[info.action.kind] or stories.none) end
    return story(info.action)
  end
end

return script
