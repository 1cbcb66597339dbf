-- same hash in every run, and no fault: typical patterns fit the budget
return function(info)
  local route, sum = ("12,34 "):rep(500), 0
  for x, y in route:gmatch("(%d+),(%d+)") do sum = sum + x + y end
  print(sum, ("  go north  "):match("^%s*(.-)%s*$"), ("a-b-c"):gsub("[^%w]", "+"))
end
