-- A peon that stays near its last find, and looks a little farther each time that it finds nothing.

local scan, soldier = require("scan"), require("soldier")

local AT_ARMS = { fight = true, guard = true, move = true }

local base_x, base_y, reach = game.home.x, game.home.y, 2
local x, y ---@type integer?, integer? where it is walking
local is_sent = false -- whether the player chose that place
local owed, attempt ---@type string?, string? the building that it owes, and the one it just tried

local function as_plot(sq) return not (sq.fixed or sq.mobile) and 0 or nil end
local function as_mine(sq) return sq.fixed and sq.fixed.amount end

---@param info UnitInfo
local function prospect(info)
  local dir = x and y and toward(info, x, y)
  if dir then return dir end
  x, y = base_x + math.random(-reach, reach), base_y + math.random(-reach, reach)
  reach = math.min(reach + 1, game.width + game.height)
  return toward(info, x, y)
end

---@param info UnitInfo
return function(info)
  local order = info.action
  if AT_ARMS[order.kind] then return soldier(info) end
  if attempt and info.last == "ok" then owed = nil end
  attempt = nil
  if info.fresh then owed, is_sent = order.building, order.x ~= nil end

  if is_sent and distance(info.x, info.y, order.x, order.y) > 1 then
    local dir = toward(info, order.x, order.y)
    if dir then return dir end
  end
  if is_sent then base_x, base_y, reach, x, y = info.x, info.y, 2, nil, nil end
  is_sent = false

  if owed and info.last ~= "too_poor" then
    local plot = scan(info, as_plot)
    if not plot then return prospect(info) end
    attempt = owed
    return build(plot, owed)
  end

  local mine = scan(info, as_mine)
  if not mine then return prospect(info) end
  base_x, base_y, reach, x, y = info.x, info.y, 2, nil, nil
  return collect(mine)
end
