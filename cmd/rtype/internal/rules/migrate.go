package rules

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/runtime/input"
)

// This file reads what version 1 of the game stored. That version had one input for both
// players, with a set of actions for each, and sent the menus' choices as the strengths of further actions.

// formerActions are the actions of version 1, in order.
var formerActions = []string{
	"left", "right", "up", "down", "fire", "pod", "left 2", "right 2", "up 2", "down 2", "fire 2", "pod 2", "start", "pause", "quit",
	"order", "order players", "order stage", "order difficulty", "less flash", "autofire", "autofire 2",
}

// Places in formerActions.
const (
	formerPerPlayer  = 6
	formerOrder      = 15 // its strength is the kind of command
	formerPlayers    = 16
	formerStage      = 17
	formerDifficulty = 18
	formerLessFlash  = 19
	formerAutofire   = 20 // and the next, for the second player
)

// nameFormerActions lets a file of bindings of version 1 load.
func (c *Controls) nameFormerActions(actions *engine.Actions) {
	for player := range MaxPlayers {
		for i, action := range c.Flight() {
			actions.Formerly(formerActions[player*formerPerPlayer+i], action, Devices(player))
		}
	}
}

// DropTakenDefaults removes each default key that is new since version 1 from its action, if the
// player's bindings of that version give the key to another. Call it after loading bindings.
func (c *Controls) DropTakenDefaults(actions *engine.Actions) {
	for _, added := range []struct {
		player int
		action engine.Action
		key    input.Key
	}{{0, c.Pod, input.KeyE}, {1, c.Fire, input.KeyNumpad0}, {1, c.Pod, input.KeyNumpadDecimal}} {
		isKey := func(b engine.Binding) bool { return b.OnRightKeys() == engine.Key(added.key).OnRightKeys() }
		uses := 0
		for _, action := range c.Flight() {
			for _, b := range actions.Bindings(action) {
				if isKey(b) {
					uses++
				}
			}
		}
		if uses > 1 {
			devices := Devices(added.player)
			actions.RebindOn(devices, added.action, slices.DeleteFunc(actions.BindingsOn(devices, added.action), isKey)...)
		}
	}
}

// formerInput returns one player's share of an input of version 1.
func (c *Controls) formerInput(both *engine.Input, player int) engine.Input {
	var in engine.Input
	for i, action := range c.Flight() {
		former := engine.Action(player*formerPerPlayer + i)
		in.Strengths[action] = both.Strengths[former]
		if both.Pressed(former) {
			in.Presses |= 1 << action
		}
	}
	return in
}

// MigrateReplay converts a replay that has the actions of version 1. It leaves any other as it is.
func (g *Game) MigrateReplay(replay *engine.Replay) {
	if !slices.Equal(replay.Actions(), formerActions) {
		return
	}
	var sent [MaxPlayers]Assists
	replay.Convert(g.engine.Actions.Names(), func(_ uint64, old engine.Inputs) engine.Inputs {
		both := &old.Of[0]
		var in engine.Inputs
		for player := range MaxPlayers {
			in.Players = in.Players.With(player)
			in.Of[player] = g.Controls.formerInput(both, player)
			assists := Assists{Autofire: both.Held(formerAutofire + engine.Action(player)), LessFlash: both.Held(formerLessFlash)}
			if assists != sent[player] {
				in.Of[player].Command = assistsCommand(assists)
				sent[player] = assists
			}
		}
		// A player sends one command a tick, and both may have sent assists. So a third player sends the menus' choice.
		if s := &both.Strengths; s[formerOrder] != 0 {
			in.Players = in.Players.With(MaxPlayers)
			in.Of[MaxPlayers].Command = setupCommand(s[formerOrder], Setup{int(s[formerPlayers]), Difficulty(s[formerDifficulty]), int(s[formerStage])})
		}
		return in
	})
}

// MigrateSavedInput splits the last input of a saved game of version 1, which has just been
// loaded, between the players. Without it, a held button would count as pressed again.
func (g *Game) MigrateSavedInput() {
	both := *g.engine.Input()
	players := engine.PlayerSet(0).With(0).With(1)
	others := engine.OtherInputs{Players: players, Before: players}
	others.Of[0] = g.Controls.formerInput(&both, 1)
	ecs.SetResource(g.world, others)
	*g.engine.Input() = g.Controls.formerInput(&both, 0)
}

// replacePart turns the component Part of version 1 into a Local and, if it swings, a Sway.
func replacePart(part, entity *objectio.Node) error {
	if part.Form != objectio.Object {
		return part.Errorf("want an object with Offset, Amplitude and Period")
	}
	if entity.Child("Local") != nil {
		return nil // it placed the child after Part did, so Part had no effect
	}
	local := entity.Add("Local")
	local.Add("PositionOnly").Set(objectio.Bool, "true")
	local.Add("WholePixels").Set(objectio.Bool, "true")
	if offset := part.Remove("Offset"); offset != nil {
		offset.Name = "Position"
		local.Append(offset)
	}
	// A saved game lists every field, and has a period of 0 for a part that keeps still.
	period := part.Child("Period")
	still := part.Child("Age") != nil && period != nil && period.Value == "0"
	if len(part.Children) > 0 && !still {
		sway := part.Clone()
		sway.Name = "Sway"
		entity.Append(sway)
	}
	return nil
}
