-- Starts construction sites to absorb attacks, and cancels each for the refund before it is destroyed.

---@param info PlayerInfo
return function(info)
  train("peon")
  for _, peon in ipairs(info.peonslist) do
    if peon.doing ~= "build" and info.resources >= game.rules.barracks_price then
      return send(peon.id, { kind = "build", building = info.farms == 0 and "farm" or "barracks" })
    end
    if peon.doing == "build" and info.farms > 0 and info.time % 3000 == 0 then send(peon.id, { kind = "collect" }) end
  end
end
