package rules

// Assists are the settings of a player that change the simulation. They reach it
// as a command, so a replay holds them, and plays the same under any settings.
type Assists struct {
	// Autofire makes holding fire shoot over and over. The beam then charges while fire is not held.
	Autofire bool
	// LessFlash leaves out hit flashes and blinking, for both players.
	LessFlash bool
}

// Crew is the part of a [Session] that lasts from one game to the next.
type Crew struct {
	Members [MaxPlayers]Member
	// Online says that the players are at different machines, and may come and go.
	Online bool
	// Next is the setup of the next online game.
	Next Setup
}

// Member is one player of a [Crew].
type Member struct {
	Assists
	// Ready says that the player wants the next online game to start.
	Ready bool
	// Absent says that nobody online is in this place. Its score, ships and arms wait for whoever takes it.
	Absent bool
}

// Present returns the number of players who are not absent.
func (c *Crew) Present() int {
	present := 0
	for _, member := range c.Members {
		if !member.Absent {
			present++
		}
	}
	return present
}

func (c *Crew) allReady() bool {
	for _, member := range c.Members {
		if !member.Absent && !member.Ready {
			return false
		}
	}
	return c.Present() > 0
}

func (c *Crew) clearReady() {
	for i := range c.Members {
		c.Members[i].Ready = false
	}
}

// InLobby reports whether the players are online and between games.
func (s *Session) InLobby() bool { return s.Crew.Online && !s.InPlay() }

// LessFlash reports whether either player has asked to be spared flashes.
func (g *Game) LessFlash() bool {
	members := &g.Session.Crew.Members
	return members[0].LessFlash || members[1].LessFlash
}

// GoOnline readies the world to be shared, with one seat at this machine that has every device. A game
// in progress goes on, with room for a second player. Next is the setup of the first game from the lobby.
// Call it between ticks.
func (g *Game) GoOnline(next Setup) {
	s := g.Session
	s.Crew.Online = true
	s.Crew.Next = g.nearestSetup(next)
	s.Crew.clearReady()
	if s.InPlay() && s.Players < MaxPlayers {
		s.Players = MaxPlayers
		s.Pilots[1].Lives = s.Difficulty.tuning().lives
	}
	g.engine.Actions.Unseat(1)
	g.engine.WorldReplaced()
}

// GoOffline makes the world a local one, with two seats at this machine. A game in progress goes
// on. Call it between ticks, after a match or after loading a game that was saved in one.
func (g *Game) GoOffline() {
	g.engine.Actions.Seat(1, Devices(1))
	if g.Session.Crew.Online {
		g.Session.Crew = Crew{}
		g.engine.WorldReplaced()
	}
}

// followPlayers lets online players drop in and out, and starts a game when all are ready.
func (g *Game) followPlayers() {
	crew := &g.Session.Crew
	if !crew.Online {
		return
	}
	for player := range crew.Members {
		absent := !g.engine.Players().Has(player)
		if absent && !crew.Members[player].Absent {
			crew.Members[player] = Member{}
			g.withdrawShip(player)
		}
		crew.Members[player].Absent = absent
	}
	if g.Session.InLobby() && crew.allReady() {
		g.Start(crew.Next)
	}
}

// withdrawShip takes a player's ship out of play at no cost. It is launched again when they are back.
func (g *Game) withdrawShip(player int) {
	for e, row := range g.ships.All() {
		if _, ship, _ := row.Get(); ship.Player == player {
			g.world.Despawn(e)
		}
	}
	g.pilot(player).Respawn = 1
}
