-- Questions about the arena, with the answers that never change kept for next time.
local ways = {}

local costs = {}

---The cost of the cheapest path. Ask with the same `to` often, since answers are kept by it.
---@param from string
---@param to string
---@return integer
function ways.cost(from, to)
  costs[to] = costs[to] or {}
  costs[to][from] = costs[to][from] or select(2, path(from, to))
  return costs[to][from]
end

---@param player Player
---@param node string
function ways.can_reach(player, node)
  return ways.cost(player.node, node) < game.bodies[player.body].stride
end

---The nearest nodes that a player can get to in a turn, his own first.
---@param player Player
---@return string[]
function ways.within_reach(player)
  local MOST <const> = 60
  local nodes, seen = { player.node }, { [player.node] = true }
  for _, node in ipairs(nodes) do
    for _, link in pairs(game.links(node)) do
      if not seen[link.node] and #nodes < MOST then
        seen[link.node] = true
        if ways.can_reach(player, link.node) then nodes[#nodes + 1] = link.node end
      end
    end
  end
  return nodes
end

---Where a ball or a runner from `node` would be just before it scored against this team.
---@param node string
function ways.last_before_goal(node)
  local way = path(node, game.goal)
  return way[#way - 1]
end

---For each node of a run, the beats at which the runner comes and goes.
---@param player Player
---@param to string
---@return table<string, {from: integer, to: integer}>
function ways.timetable(player, to)
  local stays, previous = {}, {}
  for _, node in ipairs(path(player.node, to)) do
    local beat = game.bodies[player.body].pace * ways.cost(node, player.node)
    previous.to = beat
    stays[node] = { from = beat, to = game.beats }
    previous = stays[node]
  end
  return stays
end

---Whether two runs are ever on one node, or swap nodes.
function ways.meet(a, b)
  for node, stay in pairs(a) do
    local other = b[node]
    if other and stay.from <= other.to and other.from <= stay.to then return true end
  end
  return false
end

---The nodes that a flying ball comes to in this turn, as far as it flies straight.
---@param ball Ball
---@return string[]
function ways.flight(ball)
  local nodes = { [0] = ball.node }
  for hop = 1, ball.speed do
    local link = game.links(nodes[hop - 1])[ball.dir]
    if not link then break end
    nodes[hop] = link.node
  end
  return nodes
end

return ways
