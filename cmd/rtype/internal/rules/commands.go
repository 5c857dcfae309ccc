package rules

import "github.com/sortie/sortie/engine"

// The kinds of command. Replays hold these numbers, so add new ones at the end.
const (
	commandStart uint8 = iota + 1
	commandContinue
	commandGiveUp
	commandTitle
	commandAssists
	commandChoose
	commandReady
)

// StartCommand begins a new game. Offline it works in any phase, and online only between games.
func StartCommand(setup Setup) engine.Command { return setupCommand(commandStart, setup) }

// ContinueCommand spends a continue, in the phase [Continue].
func ContinueCommand() engine.Command { return engine.Command{Kind: commandContinue} }

// GiveUpCommand declines to continue, in the phase [Continue]. The game is then lost.
func GiveUpCommand() engine.Command { return engine.Command{Kind: commandGiveUp} }

// TitleCommand leaves the game for the title, in any phase. It does nothing online.
func TitleCommand() engine.Command { return engine.Command{Kind: commandTitle} }

// ChooseCommand sets up the next online game. Both players must then be ready again.
func ChooseCommand(setup Setup) engine.Command { return setupCommand(commandChoose, setup) }

// ReadyCommand says whether its sender is ready for the next online game, which starts when all who are present are.
func ReadyCommand(ready bool) engine.Command {
	return engine.Command{Kind: commandReady, Values: [3]int32{number(ready)}}
}

func assistsCommand(a Assists) engine.Command {
	return engine.Command{Kind: commandAssists, Values: [3]int32{number(a.Autofire), number(a.LessFlash)}}
}

func setupCommand(kind uint8, setup Setup) engine.Command {
	return engine.Command{Kind: kind, Values: [3]int32{int32(setup.Players), int32(setup.Difficulty), int32(setup.Stage)}}
}

func setupOf(command engine.Command) Setup {
	return Setup{Players: int(command.Values[0]), Difficulty: Difficulty(command.Values[1]), Stage: int(command.Values[2])}
}

func number(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// applyCommands carries out the commands of the tick, in the order of the players.
func (g *Game) applyCommands() {
	for player := range g.engine.Players().All() {
		command := g.engine.InputOf(player).Command
		switch {
		case command.Kind == 0:
		case player < MaxPlayers:
			g.applyToMember(command, &g.Session.Crew.Members[player])
			g.applyToGame(command)
		case !g.Session.Crew.Online:
			g.applyToGame(command) // see MigrateReplay
		}
	}
}

func (g *Game) applyToMember(command engine.Command, member *Member) {
	switch command.Kind {
	case commandAssists:
		member.Assists = Assists{Autofire: command.Values[0] != 0, LessFlash: command.Values[1] != 0}
	case commandReady:
		member.Ready = command.Values[0] != 0 && g.Session.InLobby()
	}
}

func (g *Game) applyToGame(command engine.Command) {
	s := g.Session
	switch {
	case command.Kind == commandStart && (!s.Crew.Online || s.InLobby()):
		g.Start(setupOf(command))
	case command.Kind == commandContinue && s.Phase == Continue:
		s.Continues--
		g.refillLives()
		g.resume(g.Stage().checkpoint(s.Scroll))
	case command.Kind == commandGiveUp && s.Phase == Continue:
		s.enter(Lost)
	case command.Kind == commandTitle && !s.Crew.Online:
		g.showTitle()
	case command.Kind == commandChoose && s.InLobby():
		s.Crew.Next = g.nearestSetup(setupOf(command))
		s.Crew.clearReady()
	}
}

// sendAssists is a controller. It sends a seat's assists whenever the world has others for its
// player, as after a change in the options, a loaded game or joining a match.
func (g *Game) sendAssists(seat int, in engine.Input) engine.Input {
	player := g.engine.PlayerAt(seat)
	if seat >= MaxPlayers || player < 0 || player >= MaxPlayers || in.Command.Kind != 0 {
		return in
	}
	if wanted := g.Assists[seat]; wanted != g.Session.Crew.Members[player].Assists {
		in.Command = assistsCommand(wanted)
	}
	return in
}
