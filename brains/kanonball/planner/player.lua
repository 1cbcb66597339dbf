-- Strength 2: the original game's planner
-- `plan` shoots, passes under threat, grabs, and hits whoever is in reach. To improve on it, deal
-- with the cases that you care about first, and leave it the rest.

local goals_seen = 0

---@param info Info
return function(info)
  local goals = info.score.red + info.score.blue
  local is_kick_off = goals > goals_seen
  goals_seen = goals

  -- The planner always answers alike, so every goal would be followed by the same play. One step
  -- at random makes each kick-off a new one.
  if is_kick_off then
    local link = game.links(info.me.node)[DIRECTIONS[math.random(8)]]
    if link and link.node ~= game.goal then return move(link.node) end
  end
  return plan(info)
end
