-- Strength 1: everyone chases the ball, and whoever has it runs for the goal
-- Each player runs this file for himself. Things to try: pass when an enemy is near, throw at the
-- goal from afar, keep one player back.

---Whether he can get to `node` in this turn.
---@param me Player
---@param node string
local function can_reach(me, node)
  local _, cost = path(me.node, node)
  return cost < game.bodies[me.body].stride
end

---Runs as far toward `node` as a turn allows.
---@param info Info
---@param node string
local function run_toward(info, node)
  return move(toward(info, node) or info.me.node)
end

---@param info Info
return function(info)
  local me, ball = info.me, info.ball
  if me.has_ball then return run_toward(info, game.enemy_goal) end

  if can_reach(me, ball.node) then
    if not ball.owner then return grab() end
    for _, enemy in ipairs(info.enemies) do
      -- If all tackled at once, no one would be left to pick up the ball.
      if enemy.has_ball and not enemy.safe and math.random(2) == 1 then return attack(enemy.id) end
    end
  end
  return run_toward(info, ball.node)
end
