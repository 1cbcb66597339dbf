-- One soldier scouts. The rest guard the peons until the army is large enough for this enemy.

local intel = require("intel")

local home, lair = game.home, game.enemy_home
local STRIKE = { greedy = 8, armed = 30 } -- the army that attacks, by the enemy's opening
local SCOUT_FROM_MS, SCOUT_UNTIL_MS = 12000, 30000 -- a raid would have come before
local FRONT = 6 -- an enemy this near the hall or a peon is a threat

local army = {}

local is_attacking = false
local plan = { kind = "guard", x = home.x, y = home.y } ---@type Order what the whole army does
local briefed = {} ---@type table<integer, Order>

---Changes the plan, unless it is much the same.
---@param kind string
---@param place Point
local function aim(kind, place)
  if kind ~= plan.kind or distance(plan.x, plan.y, place.x, place.y) > 1 then
    plan = { kind = kind, x = place.x, y = place.y }
  end
end

---Where to watch the enemy's hall from: on our side of it, and out of its range.
---@return Order?
local function lookout()
  local dx, dy = offset(direction(home.x - lair.x, home.y - lair.y) or DIRECTIONS[math.random(8)])
  local x, y = lair.x + dx * game.rules.sight, lair.y + dy * game.rules.sight
  return game.exists(x, y) and { kind = "move", x = x, y = y } or nil
end

local watch = lookout()

---Where the army stands: at the hall or, once half of the peons work far from it, with those.
---@param info PlayerInfo
---@return Point
local function post(info)
  local far = {}
  for _, peon in ipairs(info.peonslist) do
    if distance(peon.x, peon.y, home.x, home.y) > FRONT then far[#far + 1] = peon end
  end
  local peon, steps = intel.nearest(far, plan)
  if not peon or #far * 2 < info.peons then return home end
  return steps > 2 and peon or plan
end

---@param info PlayerInfo
local function defend(info)
  local enemy, range = intel.nearest(intel.units, home)
  if enemy and range > FRONT then range = select(2, intel.nearest(info.peonslist, enemy)) end
  local is_covered = enemy and distance(enemy.x, enemy.y, lair.x, lair.y) <= game.rules.hall_range + 1
  if not enemy or range > FRONT or is_covered then return aim("guard", post(info)) end
  intel.opening = "armed"
  aim("fight", enemy)
end

local function press()
  local unit, range = intel.nearest(intel.units, plan)
  local target = range <= FRONT and unit or intel.nearest(intel.buildings, plan) or unit
  if target then aim("fight", target) end
end

---@param info PlayerInfo
function army.run(info)
  local needed = STRIKE[intel.opening or "armed"]
  local is_late = info.time > game.timeout // 2
  if not is_attacking and (info.soldiers >= needed or is_late) then
    is_attacking = true
    aim("fight", lair)
  elseif is_attacking and info.soldiers < needed // 2 and not is_late then
    is_attacking, intel.opening = false, "armed"
  end
  if is_attacking then press() else defend(info) end

  local is_time = info.time >= SCOUT_FROM_MS and info.time < SCOUT_UNTIL_MS
  local wants_news = is_time and not intel.opening and plan.kind == "guard"
  for i, soldier in ipairs(info.soldierslist) do
    local is_scout = i == 1 and wants_news and soldier.health == game.rules.soldier_health
    local order = is_scout and watch or plan
    if briefed[soldier.id] ~= order then
      briefed[soldier.id] = order
      send(soldier.id, order)
    end
  end
end

return army
