-- What to do with the ball: score if that is sure, or else find a run that no enemy can cut.
local ways = require("ways")

---The run of each enemy who could attack the carrier in this turn.
---@param info Info
local function threats(info)
  local runs = {}
  for _, enemy in ipairs(info.enemies) do
    if not info.me.safe and enemy.down == 0 and ways.can_reach(enemy, info.me.node) then
      runs[#runs + 1] = ways.timetable(enemy, info.me.node)
    end
  end
  return runs
end

---Whether a throw from `node` would be in the goal within `hops` hops.
local function has_shot(node, hops)
  local _, links = sight(node, game.enemy_goal)
  return links and links <= hops
end

---How good it is to end the turn on `node`. A little luck keeps the enemy guessing.
---@param info Info
---@param node string
local function worth(info, node)
  if node == game.enemy_goal then return math.huge end
  local value = math.random(30) - ways.cost(node, game.enemy_goal)
  if has_shot(node, game.bodies[info.me.body].arm) then value = value + 80 end
  for _, enemy in ipairs(info.enemies) do
    if enemy.down <= 1 and ways.cost(node, enemy.node) < 30 then value = value - 15 end
  end
  return value
end

---The best node that he can run to without being hit, if there is one.
---@param info Info
local function best_run(info)
  local enemy_runs, best, best_value = threats(info), nil, -math.huge
  for _, node in ipairs(ways.within_reach(info.me)) do
    local value = worth(info, node)
    if value > best_value then
      local run = ways.timetable(info.me, node)
      local is_sound = not run[game.goal]
      for _, enemy_run in ipairs(enemy_runs) do
        is_sound = is_sound and not ways.meet(run, enemy_run)
      end
      if is_sound then best, best_value = node, value end
    end
  end
  return best
end

---The mate nearest to the enemy's goal that a pass would reach in this turn.
---@param info Info
local function best_mate(info)
  local best
  for _, mate in ipairs(info.mates) do
    local _, links = sight(info.me.node, mate.node)
    if mate.down == 0 and links and links <= game.bodies[info.me.body].arm then
      local cost = ways.cost(mate.node, game.enemy_goal)
      if not best or cost < ways.cost(best.node, game.enemy_goal) then best = mate end
    end
  end
  return best
end

---@param info Info
return function(info)
  local me, body = info.me, game.bodies[info.me.body]
  if has_shot(me.node, body.arm) then return throw() end

  local node = best_run(info)
  if node then
    mark(node, "run")
    return move(node)
  end

  -- He is about to be hit, so the ball had better be elsewhere.
  if has_shot(me.node, body.range) then return throw() end
  local mate = best_mate(info)
  if mate then return pass(mate.id) end
  return throw((sight(me.node, path(me.node, game.enemy_goal)[2])))
end
