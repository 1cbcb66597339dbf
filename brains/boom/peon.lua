-- A worker with a function for each job. It never fights unless it is ordered to.

local soldier = require("soldier")

local job ---@type fun(info: UnitInfo): Action|Direction|nil what it is doing
local heading = DIRECTIONS[math.random(8)]

---Walks straight on, and turns where it cannot.
---@param info UnitInfo
local function roam(info)
  local ahead = info.env[heading]
  if not ahead or ahead.mobile or math.random(8) == 1 then heading = DIRECTIONS[math.random(8)] end
  return heading
end

---@param info UnitInfo
local function gather(info)
  local first = math.random(8)
  for turn = first, first + 7 do
    local dir = DIRECTIONS[turn % 8 + 1]
    local sq = info.env[dir]
    if sq and sq.fixed and sq.fixed.amount then return collect(dir) end
  end
  return roam(info)
end

local construct

---Sees how the building went.
---@param info UnitInfo
local function review(info)
  job = info.last == "ok" and gather or construct
  return info.last == "too_poor" and gather(info) or job(info)
end

---@param info UnitInfo
function construct(info)
  for _ = 1, 16 do
    local dir = DIRECTIONS[math.random(8)]
    local sq = info.env[dir]
    if sq and not sq.fixed and not sq.mobile then
      job = review
      return build(dir)
    end
  end
  return roam(info)
end

---@param info UnitInfo
local function travel(info)
  local order = info.action
  local is_far = order.x and distance(info.x, info.y, order.x, order.y) > 1
  local dir = is_far and toward(info, order.x, order.y)
  if dir then return dir end
  job = order.kind == "build" and construct or gather
  return job(info)
end

local JOBS = { fight = soldier, guard = soldier, move = soldier }

---@param info UnitInfo
return function(info)
  if info.fresh or not job then job = JOBS[info.action.kind] or travel end
  return job(info)
end
