-- Strength 3: starts a barracks at once, and attacks before a greedy enemy has an army.

-- The opening is a list, worked off from the top: each line says how many to have of what.
local OPENING = {
  { "barracks", 1 }, { "farm", 1 }, { "peon", 3 }, { "barracks", 2 }, { "peon", 4 }, { "farm", 2 },
}
local FIRST_WAVE = 6
local HUNT_MS = 3000

local attack ---@type Order? nil until the first wave is ready
local told = {} ---@type table<integer, Order> the order that each soldier has
local next_hunt = 0

---The first thing in the opening that we lack, or else a farm when food runs out.
---@param info PlayerInfo
---@return string?
local function lacking(info)
  local have = { barracks = info.barracks, farm = info.farms, peon = info.food.used - info.soldiers }
  for _, site in ipairs(info.siteslist) do have[site.kind] = have[site.kind] + 1 end
  for _, line in ipairs(OPENING) do
    if have[line[1]] < line[2] then return line[1] end
  end
  if info.food.used + 2 > have.farm * game.rules.units_per_farm then return "farm" end
end

---@param info PlayerInfo
local function spend(info)
  local kind = lacking(info)
  if kind == "peon" then
    train("peon")
  elseif kind and info.resources >= game.rules[kind .. "_price"] then
    for _, peon in ipairs(info.peonslist) do
      if peon.doing ~= "build" then return send(peon.id, { kind = "build", building = kind }) end
    end
  end
  while train("soldier") do end
end

---Points the attack at one of the enemies in sight, chosen by lot.
---@param info PlayerInfo
local function hunt(info)
  local count = 0
  for _, sq in ipairs(info.seen) do
    if sq.mobile and sq.mobile.enemy or sq.fixed.enemy then
      count = count + 1
      if math.random(count) == 1 then attack = { kind = "fight", x = sq.x, y = sq.y } end
    end
  end
  next_hunt = info.time + HUNT_MS
end

---@param info PlayerInfo
return function(info)
  spend(info)
  if not attack then
    if info.soldiers < FIRST_WAVE then return end
    attack = { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y }
  elseif info.time >= next_hunt then
    hunt(info)
  end
  for _, soldier in ipairs(info.soldierslist) do
    if told[soldier.id] ~= attack then
      told[soldier.id] = attack
      send(soldier.id, attack)
    end
  end
end
