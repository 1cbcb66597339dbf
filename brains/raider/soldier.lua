-- A raider has no work but the raids.

return require("script").brain(require("raids"))
