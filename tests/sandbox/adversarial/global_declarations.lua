-- no fault: units are isolated, also with Lua 5.5's `global`
global <const> *
global calls = 0
return function(info)
  calls = calls + 1
  assert(calls <= info.time + 1, "another unit's calls were counted")
end
