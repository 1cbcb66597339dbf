-- same hash in every run and on every platform: no sign on NaN after ..
return function(info)
  local nan = (info.x - info.x) / 0
  print("" .. nan, -nan .. "")
end
