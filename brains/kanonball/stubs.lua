---@meta
-- Kanonball's API, for the Lua language server. The game never runs this file.

-- # A brain's input

---The argument of a brain, which is called in each turn in which its player is not down.
---@class Info
---@field me Player this player
---@field mates Player[] the teammates, excluding this player
---@field enemies Player[] the other team
---@field ball Ball the ball
---@field score table<Team, integer> the goals of each team
---@field turn integer the turn number, from 0
---@field last? ActionResult the result of the previous action; `nil` in the first turn

---A player of either team.
---@class Player
---@field id integer the 1-based index in the arena's list of all players
---@field name string the name in the arena file
---@field body Body a key of `game.bodies`
---@field team Team the player's team
---@field node string the current node
---@field has_ball boolean whether the player is the carrier
---@field down integer the remaining turns of a knockdown, including this one
---@field safe boolean true in the first turn after a knockdown, when the player is immune

---The ball, held or loose.
---@class Ball
---@field node string the current node
---@field speed integer the number of hops in this turn; 0 when it is held or at rest
---@field dir? Direction the direction of flight
---@field owner? integer the id of the carrier
---@field receiver? integer the id of the target of a pass in flight

---The result of an action. With `"too_far"` or a later value, the action was replaced by a wait.
---@alias ActionResult
---| "ok" # the action succeeded
---| "missed" # the player never shared a node with the target or the ball
---| "beaten" # another player took the ball or hit the target first
---| "intercepted" # an enemy took the ball
---| "caught" # the player stopped to catch a pass
---| "tackled" # the player was hit before the action completed
---| "interrupted" # a goal ended the turn
---| "too_far" # the path cost is not less than the stride
---| "not_seen" # there is no line of sight to the target
---| "no_ball" # the player does not hold the ball
---| "protected" # the target is down, or in its first turn after a knockdown
---| "not_allowed" # an attack needs an enemy, a pass needs a teammate, and the carrier cannot grab
---| "fault" # the brain had a fault

---@alias Team "red"|"blue"

---@alias Body "uber"|"meso"|"ecto"

---@alias Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"

---The constants of the match.
---@class Game
---@field team Team this player's team
---@field enemy Team the opposing team
---@field goal string the node that this team defends
---@field enemy_goal string the node that this team attacks
---@field turns integer the number of turns in the match
---@field beats integer the last beat of a turn: 360
---@field bodies table<Body, BodyStats> the stats of each body type
game = {}

---The stats of a body type.
---@class BodyStats
---@field pace integer the beats per unit of path cost
---@field stride integer a run must cost less than this
---@field arm integer the speed of a throw
---@field range integer the number of links that a throw covers
---@field force integer the number of turns that its victim is down
---@field weight integer from 1 for an ecto to 3 for an uber

---The directions, clockwise from `"n"`.
---@type Direction[]
DIRECTIONS = {}

-- # Actions

---@class Action

---Runs to `node`, carrying the ball if the player holds it.
---@param node string
---@return Action
---@nodiscard
function move(node) end

---Runs to the current node of enemy `id`, and hits that enemy in the first beat that they share a node.
---@param id integer
---@return Action
---@nodiscard
function attack(id) end

---Runs to `node`, by default the ball's, and takes the loose ball in the first beat that they share
---a node. A grab at the player's own node waits there to intercept the ball.
---@param node? string
---@return Action
---@nodiscard
function grab(node) end

---Throws the ball toward teammate `id`, which must be visible.
---@param id integer
---@return Action
---@nodiscard
function pass(id) end

---Throws the ball along `dir` or, by default, at the enemy's goal, which must be visible.
---@param dir? Direction
---@return Action
---@nodiscard
function throw(dir) end

---Does nothing, as returning `nil` does.
---@return Action
---@nodiscard
function wait() end

---Returns the planner's action for this player in this turn. Changes to `info` do not affect it.
---@param info Info
---@return Action
---@nodiscard
function plan(info) end

-- # Nodes and paths

---Returns the nodes of the cheapest path, including `from` and `to`, and its cost. Runs follow this path.
---@param from string
---@param to string
---@return string[] nodes
---@return integer cost
function path(from, to) end

---Returns the direction, link count and cost of the line of sight from `from` to `to`, or `nil` if
---there is none. A node has no line of sight to itself.
---@param from string
---@param to string
---@return Direction? dir
---@return integer? links
---@return integer? cost
function sight(from, to) end

---Returns the farthest node within the stride of `info.me` on the cheapest path to `node`, or `nil`
---if there is no path. The path uses only links that cost less than the stride.
---`toward({ me = enemy }, node)` computes the same for an enemy.
---@param info {me: Player}
---@param node string
---@return string?
function toward(info, node) end

---Returns the outgoing links of `node`. The entry for a direction without a link is `nil`.
---@param node string
---@return table<Direction, Link>
function game.links(node) end

---An outgoing link of a node.
---@class Link
---@field node string the target node
---@field cost integer the cost of the link

---Draws a debug marker on `node`, with an optional label, while this player is selected in the window.
---@param node string
---@param text? any
function mark(node, text) end

---Returns the value of a module in the team's directory: `"util"` is `util.lua`, and `"lib.util"` is
---`lib/util.lua` or `lib/util/init.lua`. It runs once for each player.
---@param name string
---@return any
function require(name) end
