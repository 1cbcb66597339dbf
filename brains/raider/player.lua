-- Strength 5: hunts peons from the first second, and storms the hall once the enemy is poor.

local PEONS, BARRACKS = 6, 2
local STORM = 14 -- so many soldiers stop raiding and attack

local rules, lair = game.rules, game.enemy_home
local prey = {} ---@type table<integer, Point> whom each soldier was last sent after
local is_storming = false

---@param info PlayerInfo
local function keep_house(info)
  local is_hungry = info.food.used + 1 >= info.food.max
  local wish = is_hungry and "farm" or info.barracks < BARRACKS and "barracks"
  for _, site in ipairs(info.siteslist) do
    if site.kind == wish then wish = false end
  end
  local mason = info.peonslist[info.peons]
  if wish and mason and mason.doing ~= "build" and info.resources >= rules[wish .. "_price"] then
    send(mason.id, { kind = "build", building = wish })
  else
    for _ = 1, info.barracks do train("soldier") end
    if info.peons < PEONS and (info.barracks > 0 or not wish) then train("peon") end
  end
end

---What is worth attacking: in a raid, only peons that the enemy's hall does not cover, and intruders.
---@param info PlayerInfo
---@return Seen[]
local function quarry(info)
  local list = {}
  for _, sq in ipairs(info.seen) do
    local unit = sq.mobile and sq.mobile.enemy and sq.mobile
    local is_stray = unit and unit.kind == "peon" and distance(sq.x, sq.y, lair.x, lair.y) > rules.hall_range
    local is_intruder = unit and distance(sq.x, sq.y, game.home.x, game.home.y) <= 5
    if is_stray or is_intruder or is_storming and (unit or sq.fixed.enemy) then list[#list + 1] = sq end
  end
  return list
end

---The nearest of a few that are drawn by lot, which is cheap however long the list is.
---@param soldier UnitEntry
---@param list Seen[]
---@return Seen
local function pick(soldier, list)
  local choice = list[math.random(#list)]
  for _ = 1, 5 do
    local other = list[math.random(#list)]
    if distance(soldier.x, soldier.y, other.x, other.y) < distance(soldier.x, soldier.y, choice.x, choice.y) then
      choice = other
    end
  end
  return choice
end

---A place to lurk at, just out of the hall's range.
---@return Point
local function hideout()
  local dx, dy = offset(DIRECTIONS[math.random(8)])
  return { x = lair.x + dx * (rules.hall_range + 2), y = lair.y + dy * (rules.hall_range + 2) }
end

---@param info PlayerInfo
return function(info)
  keep_house(info)
  is_storming = is_storming or info.soldiers >= STORM or info.time > game.timeout // 2
  local list = quarry(info)
  for _, soldier in ipairs(info.soldierslist) do
    local old = prey[soldier.id]
    local is_done = not old or distance(soldier.x, soldier.y, old.x, old.y) <= 2
    if list[1] and soldier.doing ~= "fight" and (is_done or soldier.action.kind ~= "fight") then
      local sq = pick(soldier, list)
      prey[soldier.id] = sq
      send(soldier.id, { kind = "fight", x = sq.x, y = sq.y })
    elseif is_storming then
      if soldier.action.kind ~= "fight" then send(soldier.id, { kind = "fight", x = lair.x, y = lair.y }) end
    elseif not list[1] and soldier.action.kind ~= "guard" then
      local place = hideout()
      if game.exists(place.x, place.y) then send(soldier.id, { kind = "guard", x = place.x, y = place.y }) end
    end
  end
end
