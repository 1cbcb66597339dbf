-- Strength 4: arms early, holds its ground under the hall's arrows, and marches once it is safe.

local PEONS, BARRACKS = 5, 3
local ARMY = 26
local YARD = 5 -- an enemy this near the hall is an intruder

local rules, home = game.rules, game.home
local is_marching = false

---The enemy nearest the hall, and how near it is.
---@param info PlayerInfo
---@return Point?, number
local function closest_enemy(info)
  local closest, range = nil, math.huge
  for _, sq in ipairs(info.seen) do
    local thing = sq.mobile and sq.mobile.enemy and sq.mobile or sq.fixed
    local away = thing and thing.enemy and distance(home.x, home.y, sq.x, sq.y) + math.random()
    if away and away < range then closest, range = sq, away end
  end
  return closest, range
end

---Sends an order to those who do not have it, or one to about the same place.
---@param units UnitEntry[]
---@param kind string
---@param place Point
local function command(units, kind, place)
  for _, unit in ipairs(units) do
    local old = unit.action
    if old.kind ~= kind or distance(old.x, old.y, place.x, place.y) > 1 then
      send(unit.id, { kind = kind, x = place.x, y = place.y })
    end
  end
end

---@param info PlayerInfo
---@return string? kind
---@return integer price
local function next_building(info)
  local farms, barracks = info.farms, info.barracks
  for _, site in ipairs(info.siteslist) do
    if site.kind == "farm" then farms = farms + 1 else barracks = barracks + 1 end
  end
  if farms * rules.units_per_farm < info.food.used + 2 then return "farm", rules.farm_price end
  if barracks < math.min(BARRACKS, info.peons - 1) then return "barracks", rules.barracks_price end
  return nil, math.maxinteger
end

---@param info PlayerInfo
local function develop(info)
  local kind, price = next_building(info)
  local builder = info.peons > 0 and info.peonslist[math.random(info.peons)]
  if builder and builder.doing ~= "build" and info.resources >= price then
    return send(builder.id, { kind = "build", building = kind })
  end
  repeat until not train("soldier")
  if info.peons < PEONS then train("peon") end
end

---The peons work, except that they meet an intruder while there are few soldiers.
---@param info PlayerInfo
---@param intruder Point?
local function run_town(info, intruder)
  if intruder and info.soldiers <= 2 then return command(info.peonslist, "fight", intruder) end
  for _, peon in ipairs(info.peonslist) do
    if peon.action.kind == "fight" then send(peon.id, { kind = "collect" }) end
  end
  develop(info)
end

---@param info PlayerInfo
return function(info)
  local enemy, range = closest_enemy(info)
  run_town(info, range < YARD - 1 and enemy or nil)
  if is_marching then
    if enemy then command(info.soldierslist, "fight", enemy) end
    is_marching = info.soldiers > ARMY // 4 or info.time > game.timeout * 0.6
  elseif info.soldiers >= ARMY or info.time > game.timeout * 0.6 then
    is_marching = true
    command(info.soldierslist, "fight", game.enemy_home)
  elseif enemy and range < YARD then
    command(info.soldierslist, "fight", enemy)
  else
    command(info.soldierslist, "guard", home)
  end
end
