-- error at line 3, with the recorded message truncated
return function(info)
  error(("x"):rep(60000))
end
