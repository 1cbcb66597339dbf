return function(info)
  train("peon")
  if info.time == 0 then
    while true do end
  end
end
