-- Chooses any action at random, preferring those that can succeed. No direction is favoured.
return function(info)
  local dir, roll = DIRECTIONS[math.random(8)], math.random(40)
  local sq = info.env[dir] or {}
  if roll == 1 then error("a slip") end
  if roll == 2 then return wait(math.random(900)) end
  if roll == 3 then return fight(dir) end
  if roll == 4 then return collect(dir) end
  if roll <= 10 then return build(dir, ({ "farm", "barracks", "hall" })[math.random(3)]) end
  if sq.mobile and sq.mobile.enemy or sq.fixed and sq.fixed.enemy then return fight(dir) end
  if sq.fixed and sq.fixed.amount then return collect(dir) end
  if roll <= 14 then report({ roll = roll }) end
  return dir
end
