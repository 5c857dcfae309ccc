package rules

import "github.com/sortie/sortie/ecs"

const (
	// MaxPlayers is how many can play at once.
	MaxPlayers = 2
	continues  = 3
	// RestartTicks is how long after the last ship is lost play goes back to the checkpoint.
	RestartTicks = 120
	// AnnounceTicks is how long after a stage is cleared it is announced.
	AnnounceTicks = 150
	// departureTicks is how long after it the ships fly off.
	departureTicks = 330
	// ClearedTicks is how long after it the next stage begins.
	ClearedTicks = 520
	// OutcomeTicks is how long after a win or a loss the game is over: late enough that a last burst of fire chooses nothing.
	OutcomeTicks = 90
	countdown    = 10 * 60
	// titleLoop is a distance after which every repeating backdrop is back where it began.
	titleLoop = 96000
	// extraLifeScore earns a ship each time that it is scored.
	extraLifeScore = 60_000
	maxLives       = 9
	// lifeBonus is paid for each ship left when a stage is cleared.
	lifeBonus = 1000
)

// Phase is where the players are in the game.
type Phase uint8

// The phases. Title, Won and Lost last until a command ends them.
const (
	Title Phase = iota
	Playing
	Cleared
	Continue
	Won
	Lost
)

// EnumNames returns the names that files use.
func (Phase) EnumNames() []string {
	return []string{"title", "playing", "cleared", "continue", "won", "lost"}
}

// Setup is what is chosen before a game. Zero means one player, on normal, from the first stage.
type Setup struct {
	Players    int
	Difficulty Difficulty
	Stage      int // from 1
}

// Pilot is what belongs to one player.
type Pilot struct {
	Score int
	Bonus int // the part of it that the last stage ended with
	Lives int // including the ship that is flying
	// Respawn is the ticks until the next ship joins the other player's.
	Respawn int
	Arms    Arms
}

// Session is the world resource that holds the state of play.
type Session struct {
	Setup
	Phase     Phase
	Since     int // ticks in this phase, or from the last checkpoint at which play resumed
	Pilots    [MaxPlayers]Pilot
	Continues int
	Down      int // ticks for which no ship has been flying
	Course
	Crew Crew
}

func (s *Session) enter(phase Phase) {
	s.Phase = phase
	s.Since = 0
}

// Over reports whether the game has been won or lost, for at least OutcomeTicks.
func (s *Session) Over() bool { return s.Phase >= Won && s.Since >= OutcomeTicks }

// InPlay reports whether a game has begun, and has been neither won nor lost.
func (s *Session) InPlay() bool { return s.Phase != Title && s.Phase < Won }

// Countdown returns the seconds that are left in which to continue, from 9 to 0.
func (s *Session) Countdown() int { return max(countdown-1-s.Since, 0) / 60 }

// Score returns the players' scores together.
func (s *Session) Score() int { return s.Pilots[0].Score + s.Pilots[1].Score }

// Lives returns the ships of the players who are present, together.
func (s *Session) Lives() int {
	lives := 0
	for i, pilot := range s.Pilots {
		if !s.Crew.Members[i].Absent {
			lives += pilot.Lives
		}
	}
	return lives
}

// Start begins a new game at once. A menu sends [StartCommand], which a replay can hold.
// Each part of the setup is taken as the nearest that the game has.
func (g *Game) Start(setup Setup) {
	crew := g.Session.Crew
	crew.clearReady()
	*g.Session = Session{Setup: g.nearestSetup(setup), Continues: continues, Crew: crew}
	g.refillLives()
	g.resume(0)
}

// nearestSetup returns the nearest setup that the game has. An online game always has room for two.
func (g *Game) nearestSetup(setup Setup) Setup {
	setup.Players = min(max(setup.Players, 1), MaxPlayers)
	if g.Session.Crew.Online {
		setup.Players = MaxPlayers
	}
	setup.Stage = min(max(setup.Stage, 1), g.Stages.Count())
	setup.Difficulty = min(setup.Difficulty, Hard)
	return setup
}

func (g *Game) showTitle() {
	g.clearWorld()
	*g.Session = Session{Setup: Setup{Stage: 1}, Crew: g.Session.Crew}
}

func (g *Game) refillLives() {
	s := g.Session
	for i := range s.Pilots {
		if i < s.Players {
			s.Pilots[i].Lives = s.Difficulty.tuning().lives
		}
	}
}

// resume empties the world, and plays the current stage from a scroll position.
func (g *Game) resume(scroll float32) {
	g.clearWorld()
	s := g.Session
	s.enter(Playing)
	s.Down = 0
	s.Course = Course{Scroll: scroll, Served: scroll - 1, Fresh: true}
	for i := range s.Pilots {
		s.Pilots[i].Respawn = 1
	}
	g.aimCamera()
}

func (g *Game) clearWorld() {
	g.world.DespawnBatch(g.everything)
	for _, pool := range g.Debris.Pools() {
		pool.Particles = pool.Particles[:0]
	}
}

func (g *Game) stepSession() {
	g.Cues = g.Cues[:0]
	g.applyCommands()
	g.followPlayers()
	s := g.Session
	switch {
	case s.Phase == Playing && s.Down >= RestartTicks:
		g.restart()
	case s.Phase == Cleared && s.Since >= ClearedTicks && s.Stage < g.Stages.Count():
		s.Stage++
		g.resume(0)
	case s.Phase == Cleared && s.Since >= ClearedTicks:
		g.clearWorld()
		s.enter(Won)
	case s.Phase == Continue && s.Since >= countdown:
		s.enter(Lost)
	}
	s.Since++
	switch s.Phase {
	case Title:
		s.Scroll = float32(s.Since % titleLoop)
		s.Pace = 1
	case Playing:
		g.launchShips()
		g.advance()
	default:
		s.Pace = 0
	}
	g.aimCamera()
}

// restart runs when no ship has been flying for RestartTicks. It goes back to the checkpoint, or offers a continue, or ends the game.
func (g *Game) restart() {
	s := g.Session
	for i := range s.Pilots {
		// A mod's ship may vanish without being hit, as with a Lifetime. That costs a life too, or the game would never end.
		if pilot := &s.Pilots[i]; pilot.Respawn == 0 && pilot.Lives > 0 {
			pilot.Lives--
		}
	}
	switch {
	case s.Lives() > 0:
		g.resume(g.Stage().checkpoint(s.Scroll))
	case s.Continues > 0:
		s.enter(Continue)
	default:
		s.enter(Lost)
	}
}

// launchShips brings on the ships that are due. A lost one rejoins only while the other is flying.
func (g *Game) launchShips() {
	s := g.Session
	s.Down++
	if g.ships.Count() > 0 || s.Fresh {
		s.Down = 0
	}
	for i := range s.Pilots {
		if pilot := &s.Pilots[i]; s.Down == 0 && pilot.Respawn > 0 && pilot.Lives > 0 && !s.Crew.Members[i].Absent {
			pilot.Respawn--
			if pilot.Respawn == 0 {
				g.launchShip(i)
			}
		}
	}
}

// clearStage pays the bonus, and blows up whatever could still do harm.
func (g *Game) clearStage() {
	s := g.Session
	if s.Phase != Playing {
		return
	}
	s.enter(Cleared)
	for i := range s.Pilots {
		s.Pilots[i].Bonus = 0
		if !s.Crew.Members[i].Absent {
			s.Pilots[i].Bonus = lifeBonus * s.Pilots[i].Lives
		}
		g.award(i, s.Pilots[i].Bonus)
	}
	for e, row := range g.hostiles.All() {
		at, collider := row.Get()
		if enemy := ecs.Get[Enemy](g.world, e); collider.Layer&(Enemies|EnemyShots|Warnings|Hazards) != 0 && (enemy == nil || enemy.Health > 0) {
			g.blowUp(e, enemy, at.Position)
		}
	}
}

// pilot returns a player's part of the session.
func (g *Game) pilot(player int) *Pilot { return &g.Session.Pilots[uint(player)%MaxPlayers] }

func (g *Game) award(player, points int) {
	pilot := g.pilot(player)
	before := pilot.Score / extraLifeScore
	pilot.Score += points
	if pilot.Score/extraLifeScore > before && pilot.Lives < maxLives {
		pilot.Lives++
		g.playNamed(extraLifeSound, g.Field().Center())
	}
}
