package view

import (
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
)

// InstallSound plays each tick's cues, and the stage's music until the game is won or lost.
func InstallSound(e *engine.Engine, game *rules.Game) error {
	rt := e.Runtime
	stage := game.Stage().Map()
	var music runtime.MusicID
	if name := stage.Properties.String("music", ""); name != "" {
		var err error
		if music, err = rt.LoadMusic(name); err != nil {
			return err
		}
	}
	rt.SetMusicVolume(0.6)
	var musicOn bool
	var charging runtime.Voice
	e.Add(engine.AfterTick, "sound", func() {
		for _, cue := range game.Cues {
			voice := rt.PlaySoundWith(cue.Sound, 1, runtime.SoundOptions{Pan: cue.Pan})
			if cue.Sound == game.Content.ChargeSound {
				charging = voice
			}
		}
		if ship, _ := game.Ship(0); (ship == nil || ship.Charge == 0) && rt.IsVoicePlaying(charging) {
			rt.StopVoice(charging)
		}
		if wanted := music != 0 && game.Session.Phase <= rules.Playing; wanted != musicOn {
			if musicOn = wanted; wanted {
				rt.PlayMusic(music, true)
			} else {
				rt.FadeOutMusic(time.Second)
			}
		}
	})
	return nil
}
