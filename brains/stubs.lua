---@meta
-- WozCraft's API, for the Lua language server. The game never runs this file.

-- # A unit's brain

---The argument of a unit's brain, which is called whenever the unit's previous action has ended.
---@class UnitInfo
---@field action Order the current order: the player's last message, or `{ kind = "none" }` before the first
---@field fresh boolean true in the first call after a message, even if it equals the previous one
---@field env table<Direction, Square> the eight adjacent squares; `nil` for a missing or out-of-bounds square
---@field here Square the unit's own square
---@field id integer unique within the race, and never reused
---@field x integer the column, from 1 in the west
---@field y integer the row, from 1 in the north
---@field health integer remaining health
---@field time integer game time in ms
---@field last? ActionResult the result of the previous action; `nil` in the first call

---The contents of a square.
---@class Square
---@field fixed? Fixed the resource or building
---@field mobile? Mobile the unit

---A resource or a building.
---@class Fixed
---@field kind "resource"|"hall"|"farm"|"barracks" the same names for both races
---@field amount? integer a resource's remaining amount
---@field race? Race a building's owner
---@field enemy? boolean whether the building is the enemy's
---@field health? integer a building's remaining health
---@field done? boolean false while the building is under construction

---A unit, as others see it.
---@class Mobile
---@field kind "peon"|"soldier" the same names for both races
---@field race Race the owner
---@field enemy boolean whether it is the enemy's
---@field health integer remaining health

---The result of an action.
---@alias ActionResult
---| "ok" # the action succeeded
---| "blocked" # the target square was occupied or missing, or another unit won the tie-break for it
---| "missed" # the attacked square had no enemy
---| "interrupted" # a message cancelled the work or the wait, an enemy ended the wait, or the site was destroyed
---| "too_poor" # the stock was less than the building's price
---| "occupied" # the square to build on was missing or not empty
---| "nothing_there" # the square had no resource
---| "not_allowed" # a soldier tried to collect or build, or a peon to build a hall
---| "fault" # the brain had a fault

---An opaque action value. A unit's brain returns an action, a direction to step in, or `nil` to wait one tick. Creating an action has no effect unless it is returned.
---@class Action

---Attacks the enemy unit on an adjacent square, or else the enemy building.
---@param dir Direction
---@return Action
---@nodiscard
function fight(dir) end

---Transfers resources from an adjacent square to the stock. Only peons can collect.
---@param dir Direction
---@return Action
---@nodiscard
function collect(dir) end

---Builds a `"farm"` or a `"barracks"` (alias `"barrack"`) on an empty adjacent square. `kind` defaults to `info.action.building`. Only peons can build.
---@param dir Direction
---@param kind? "farm"|"barracks"|string
---@return Action
---@nodiscard
function build(dir, kind) end

---Waits for `ms` milliseconds, or for one tick by default. The wait ends early if the unit receives a message, is hit, or an enemy unit becomes adjacent.
---@param ms? number
---@return Action
---@nodiscard
function wait(ms) end

---Sends `message` to the player, which receives it in its next call. It is not an action and takes no game time. A later report replaces an undelivered one.
---@param message any
function report(message) end

-- # The player's brain

---The argument of the player's brain, which is called every 500 ms. Its return value is ignored.
---@class PlayerInfo
---@field resources integer the stock
---@field food Food the unit count and the unit cap
---@field peons integer the number of peons
---@field soldiers integer the number of soldiers
---@field farms integer the number of finished farms
---@field barracks integer the number of finished barracks
---@field peonslist UnitEntry[] the peons, oldest first
---@field soldierslist UnitEntry[] the soldiers, oldest first
---@field farmslist BuildingEntry[] the finished farms, oldest first
---@field barrackslist BuildingEntry[] the finished barracks, oldest first
---@field hall? BuildingEntry `nil` once the hall is destroyed
---@field siteslist SiteEntry[] the buildings under construction
---@field env table<Direction, Square> the squares adjacent to the hall; empty once it is destroyed
---@field seen Seen[] in row-major order, each square with a resource or an enemy within `game.rules.sight` of the race's units and finished buildings
---@field time integer game time in ms

---Training starts only while `used` is less than `max`.
---@class Food
---@field used integer the number of units, including those in training
---@field max integer the unit cap, which finished farms raise

---One of the player's units.
---@class UnitEntry: Point
---@field id integer the first argument of `send`
---@field health integer remaining health
---@field action Order its current order
---@field doing "step"|"fight"|"collect"|"build"|"wait" its latest action
---@field last? ActionResult the result of its last completed action
---@field report? any its last `report` since the player's previous call

---One of the player's finished buildings.
---@class BuildingEntry: Point
---@field id integer from the same sequence as unit ids
---@field health integer remaining health
---@field busy boolean whether it is training a unit

---One of the player's construction sites.
---@class SiteEntry: Point
---@field id integer unchanged when the building is finished
---@field kind "farm"|"barracks" the kind of building
---@field health integer remaining health

---A visible square.
---@class Seen: Square, Point

---A message: any table of plain data, deep-copied by `send`. The standard orders use these fields, and some omit `x` and `y`.
---@class Order: Point
---@field kind string the type of order
---@field building? string the kind of building, in a build order
---@field [any] any

---Sets the order of unit `id` to `message`, at the end of this tick. Returns false if the race has no living unit with that id.
---@param id integer
---@param message table
---@return boolean
function send(id, message) end

---Pays for a unit and trains it in the oldest idle building. Returns true, or false and the reason. `info` does not change.
---@param kind "peon"|"soldier"
---@return boolean
---@return "no_building"|"busy"|"too_poor"|"no_food"|nil
function train(kind) end

-- # In every brain

---A compass direction. North is up.
---@alias Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"

---A side of the match. Any team can play either race.
---@alias Race "human"|"orc"

---A position on the board.
---@class Point
---@field x integer the column, from 1 in the west
---@field y integer the row, from 1 in the north

---The eight directions, clockwise from `"n"`.
---@type Direction[]
DIRECTIONS = {}

---The constants of the match.
---@class Game
---@field race Race this brain's race
---@field enemy Race the opposing race
---@field width integer the board's width in squares
---@field height integer the board's height in squares
---@field timeout integer the game time in ms at which the match ends
---@field home Point the initial position of the race's hall or, without a hall, of its piece with id 1
---@field enemy_home Point the enemy's `home`
---@field rules Rules the value of each rule by its key, and `width` and `height`
game = {}

---Returns whether the square at `x`, `y` is in bounds and not missing.
---@param x number
---@param y number
---@return boolean
function game.exists(x, y) end

---Returns the direction of a free adjacent square on a shortest path to `x`, `y`, or of a sidestep if units block every such square. Otherwise returns `nil` and a reason: `"arrived"` at the target, or adjacent to it while a unit occupies it; `"blocked"` if no such step is free; `"no_way"` if there is no path. Ties are broken at random. A call costs 1,000 instructions.
---@param info UnitInfo|Point
---@param x integer
---@param y integer
---@return Direction?
---@return "arrived"|"blocked"|"no_way"|nil
function toward(info, x, y) end

---Returns the Chebyshev distance between two squares: the number of steps, ignoring obstacles.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return integer
function distance(x1, y1, x2, y2) end

---Returns the change in `x` and `y` for a step in `dir`.
---@param dir Direction
---@return integer
---@return integer
function offset(dir) end

---Returns the direction with the signs of `dx` and `dy`, or `nil` if both are 0.
---@param dx number
---@param dy number
---@return Direction?
function direction(dx, dy) end

---Draws a debug marker, with an optional label, while this brain is selected in the window.
---@param x number
---@param y number
---@param text? any
function mark(x, y, text) end

---Returns the value of a module in the team's directory: `"util"` is `util.lua`, and `"lib.util"` is
---`lib/util.lua` or `lib/util/init.lua`. It runs once for each unit.
---@param name string
---@return any
function require(name) end

---@class Rules
---@field width integer the board's width in squares
---@field height integer the board's height in squares
-- generated: rules
---@field starting_resources integer each race's initial stock
---@field resource_amount integer the initial amount of a resource
---@field collect_amount integer the amount that one collection adds to the stock
---@field units_per_farm integer the unit cap per finished farm
---@field sight integer the sight radius of a player's units and buildings, in squares
---@field step_ms integer the duration of a step
---@field fight_ms integer the duration of an attack
---@field collect_ms integer the duration of a collection
---@field hall_health integer the health of a hall
---@field hall_shot_ms integer the interval between a hall's shots
---@field hall_damage integer the damage of a hall's shot; 0 disables shooting
---@field hall_range integer the range of a hall's shot, in squares
---@field farm_health integer the health of a farm
---@field farm_price integer the price of a farm
---@field farm_ms integer the construction time of a farm
---@field barracks_health integer the health of a barracks
---@field barracks_price integer the price of a barracks
---@field barracks_ms integer the construction time of a barracks
---@field peon_health integer the health of a peon
---@field peon_price integer the price of a peon
---@field peon_ms integer the training time of a peon
---@field soldier_health integer the health of a soldier
---@field soldier_price integer the price of a soldier
---@field soldier_ms integer the training time of a soldier
---@field soldier_vs_peon_min integer a soldier's minimum damage to a peon
---@field soldier_vs_peon_max integer a soldier's maximum damage to a peon
---@field soldier_vs_soldier_min integer a soldier's minimum damage to a soldier
---@field soldier_vs_soldier_max integer a soldier's maximum damage to a soldier
---@field soldier_vs_building_min integer a soldier's minimum damage to a building
---@field soldier_vs_building_max integer a soldier's maximum damage to a building
---@field peon_vs_peon_min integer a peon's minimum damage to a peon
---@field peon_vs_peon_max integer a peon's maximum damage to a peon
---@field peon_vs_soldier_min integer a peon's minimum damage to a soldier
---@field peon_vs_soldier_max integer a peon's maximum damage to a soldier
---@field peon_vs_building_min integer a peon's minimum damage to a building
---@field peon_vs_building_max integer a peon's maximum damage to a building
---@field unit_budget integer the instruction budget per call of a unit's brain
---@field player_budget integer the instruction budget per call of a player's brain
-- end of generated
