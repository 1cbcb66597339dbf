-- The eight directions in an order of this unit's own, so that the team favours none.

local left, ways = { table.unpack(DIRECTIONS) }, {}
while left[1] do ways[#ways + 1] = table.remove(left, math.random(#left)) end
return ways --[[@as Direction[] ]]
