package view

import (
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/download"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/runtime"
)

const (
	titleMusic    = "music/title.opus"
	bossMusic     = "music/boss.opus"
	clearMusic    = "music/clear.opus"
	gameOverMusic = "music/gameover.opus"
	endingMusic   = "music/ending.opus"
)

const (
	// stageBus has the sounds of play, and not those of the menus, so that only they echo.
	stageBus = "stage"
	// hearing is how far a sound carries. All that is on the screen is at full volume, and what is beyond it fades.
	hearing = 1100
)

// speaker plays a game's cues and music.
type speaker struct {
	rt      runtime.IRuntime
	game    *rules.Game
	bosses  *ecs.Query1[rules.Boss]
	playing string
	placed  *sound.System
	// echo is the amount of reverberation that the bus has.
	echo float32
	// charge rises while a beam charges, and is cut off when it fires.
	charge   runtime.SoundID
	charging [rules.MaxPlayers]runtime.Voice
}

// InstallSound plays each tick's cues, and the music that suits the state of play.
//
// The engine sees that a cue plays once, however often a rollback repeats its tick. The music follows
// final ticks only, so a wrong prediction never restarts a tune. The charge follows the world as it is drawn.
func InstallSound(e *engine.Engine, game *rules.Game) error {
	charge, err := e.Runtime.LoadSound("sounds/charge.wav")
	s := &speaker{rt: e.Runtime, game: game, bosses: ecs.NewQuery1[rules.Boss](e.World), charge: charge}
	s.placed = sound.Install(e)
	s.placed.Bus = stageBus
	s.placed.Reach = hearing
	e.Add(engine.AfterTick, "sound", s.playCues)
	e.Add(engine.Final, "echo", s.setEcho)
	e.Add(engine.Final, "music", s.playMusic)
	e.Add(engine.Draw, "charge sound", s.playCharges)
	return err
}

// CheckMusic loads all the music that a game can come to play, and returns the first failure.
func CheckMusic(manager *assets.Manager, game *rules.Game) error {
	names := []string{titleMusic, clearMusic, gameOverMusic, endingMusic}
	for i := range game.Stages.Count() {
		stage, err := game.Stages.Get(i + 1)
		if err != nil {
			return err
		}
		names = append(names, stageMusic(stage, false), stageMusic(stage, true))
	}
	l := &rules.Loader{Manager: manager}
	for _, name := range names {
		if name != "" {
			rules.Load[assets.Music](l, name)
		}
	}
	return l.Err
}

func stageMusic(stage *rules.Stage, boss bool) string {
	if boss {
		return stage.Map().Properties.String("bossMusic", bossMusic)
	}
	return stage.Map().Properties.String("music", "")
}

// playCues plays each sound once, however many things made it in the tick.
func (s *speaker) playCues() {
	cues := s.game.Cues
	for i, cue := range cues {
		if !slices.ContainsFunc(cues[:i], func(earlier rules.Cue) bool { return earlier.Sound == cue.Sound }) {
			s.placed.PlayAt(cue.Sound, cue.At)
		}
	}
}

// setEcho gives the sounds of play the reverberation that the stage's map asks for.
func (s *speaker) setEcho() {
	echo := s.game.Stage().Map().Properties.Float("echo", 0)
	if echo != s.echo {
		s.echo = echo
		s.rt.Bus(stageBus).SetReverb(runtime.Reverb{Amount: echo, Damping: 0.5})
	}
}

// playCharges starts the rising tone of each beam that has begun to charge, and stops that of one that has fired.
func (s *speaker) playCharges() {
	for player := range s.charging {
		ship, at := s.game.Ship(player)
		switch voice := &s.charging[player]; {
		case (ship == nil || ship.Meter() == 0) && *voice != 0:
			s.rt.StopVoice(*voice)
			*voice = 0
		case ship != nil && ship.Meter() > 0 && ship.Meter() < 1 && *voice == 0:
			*voice = s.placed.PlayAt(s.charge, at)
		}
	}
}

// wanted returns the music for now, or "" for none.
func (s *speaker) wanted() (name string, loop bool) {
	switch session := s.game.Session; {
	case session.Phase == rules.Title:
		return titleMusic, true
	case session.Phase == rules.Won:
		return endingMusic, false
	case session.Phase == rules.Lost:
		return gameOverMusic, false
	case session.Phase == rules.Cleared && session.Since >= rules.AnnounceTicks:
		return clearMusic, false
	case session.Phase != rules.Playing || session.Down > 0:
		return "", false
	}
	_, boss := s.bosses.First()
	return stageMusic(s.game.Stage(), boss != nil && !boss.Minor), true
}

func (s *speaker) playMusic() {
	name, loop := s.wanted()
	// In a browser the game does not wait for a tune, which starts when it has arrived.
	if name != s.playing && name != "" && !download.Ready(s.rt.Assets().Files(), name) {
		name = ""
	}
	if name == s.playing {
		return
	}
	s.playing = name
	// Music that fails is for CheckMusic to report. The game plays on in silence.
	if music, err := s.rt.LoadMusic(name); name == "" || err != nil {
		s.rt.FadeOutMusic(time.Second)
	} else if s.rt.IsMusicPlaying() {
		s.rt.CrossFadeMusic(music, loop, time.Second/2)
	} else {
		s.rt.PlayMusic(music, loop)
	}
}
