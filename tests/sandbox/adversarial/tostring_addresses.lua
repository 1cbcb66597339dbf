-- same hash in every run: no address is visible
return function(info)
  print({}, tostring(function() end), ("%s"):format(info), coroutine.create(print))
end
