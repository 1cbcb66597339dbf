-- Spends everything on farms and peons, for the count at the timeout.

---@param info PlayerInfo
return function(info)
  if train("peon") or info.resources < game.rules.farm_price or info.peons == 0 then return end
  local peon = info.peonslist[math.random(info.peons)]
  if peon.doing ~= "build" then send(peon.id, { kind = "build", building = "farm" }) end
end
