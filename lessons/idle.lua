-- This player gives no orders.

return function() end
