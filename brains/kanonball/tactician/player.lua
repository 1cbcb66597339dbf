-- Strength 3: dodges tackles, cuts off the carrier, catches the ball in flight and keeps a guard
local ways = require("ways")
local carry = require("carrier")

local NEAR <const> = 30

---@param info Info
---@param node string
local function run_toward(info, node)
  return move(toward(info, node) or info.me.node)
end

---@param player Player
local function can_be_hit(player)
  return player.down == 0 and not player.safe
end

---@param a Player
---@param b Player
local function outweighs(a, b)
  return game.bodies[a.body].weight > game.bodies[b.body].weight
end

---Grabs a loose ball at the first node of its way that he can get to in time.
---@param info Info
local function chase(info)
  local me, ball = info.me, info.ball
  for _, enemy in ipairs(info.enemies) do
    -- The heavier of two on the ball wins it, unless he is hit first.
    local is_rival = enemy.node == ball.node and me.node == ball.node and outweighs(enemy, me)
    if is_rival and can_be_hit(enemy) and math.random(2) == 1 then return attack(enemy.id) end
  end
  local nodes = ways.flight(ball)
  for hop = 0, #nodes do
    local leaves = hop < ball.speed and game.beats * (hop + 1) // ball.speed or game.beats
    local comes = game.bodies[me.body].pace * ways.cost(me.node, nodes[hop])
    if comes < leaves then return grab(nodes[hop]) end
  end
  return run_toward(info, nodes[#nodes])
end

---Whether an attack would hit an enemy who ran straight for the goal.
---@param me Player
---@param enemy Player
local function would_hit(me, enemy)
  if not can_be_hit(enemy) or not ways.can_reach(me, enemy.node) then return false end
  local ahead = toward({ me = enemy }, game.goal) or enemy.node
  return ways.meet(ways.timetable(enemy, ahead), ways.timetable(me, enemy.node))
end

---Whether a mate on the carrier's node will hit him. All reason alike, so they need not talk.
---@param info Info
---@param carrier Player
local function mate_will_hit(info, carrier)
  local me = info.me
  for _, mate in ipairs(info.mates) do
    local goes_first = me.node ~= carrier.node or outweighs(mate, me) or mate.body == me.body and mate.id < me.id
    if mate.down == 0 and mate.node == carrier.node and goes_first then return true end
  end
  return false
end

---Hits the carrier, or picks up the ball that a mate knocks loose, or runs to where he will be.
---@param info Info
---@param carrier Player
local function press(info, carrier)
  if would_hit(info.me, carrier) then
    return mate_will_hit(info, carrier) and grab() or attack(carrier.id)
  end
  local ahead = toward({ me = carrier }, game.goal) or carrier.node
  return run_toward(info, ahead == game.goal and ways.last_before_goal(carrier.node) or ahead)
end

---Stays in front of the goal, ready to catch a shot.
---@param info Info
---@param carrier Player?
local function guard(info, carrier)
  local post = ways.last_before_goal(info.ball.node)
  local can_shoot = carrier and sight(carrier.node, game.goal)
  if carrier and not can_shoot and would_hit(info.me, carrier) then return attack(carrier.id) end
  if ways.can_reach(info.me, post) then return grab(post) end
  return run_toward(info, post)
end

---Clears the way for a mate who has the ball, and runs ahead of him.
---@param info Info
local function support(info)
  local me = info.me
  for _, enemy in ipairs(info.enemies) do
    if can_be_hit(enemy) and ways.cost(me.node, enemy.node) < NEAR then return attack(enemy.id) end
  end
  local way = path(info.ball.node, game.enemy_goal)
  return run_toward(info, way[math.min(3, #way - 1)])
end

---@param info Info
return function(info)
  if info.me.has_ball then return carry(info) end

  local carrier
  for _, enemy in ipairs(info.enemies) do
    if enemy.has_ball then carrier = enemy end
  end
  if info.me.body == "uber" and #info.mates > 0 then
    local lies_still = not info.ball.owner and info.ball.speed == 0
    return lies_still and ways.can_reach(info.me, info.ball.node) and grab() or guard(info, carrier)
  end
  if carrier then return press(info, carrier) end
  return info.ball.owner and support(info) or chase(info)
end
