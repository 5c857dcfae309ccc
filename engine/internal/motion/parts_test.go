package motion_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/parallax"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
)

func TestAComponentNamesItsPartUnlessThatIsInstalled(t *testing.T) {
	for _, component := range []engine.Dependent{
		sprite.Sprite{}, anim.Player{}, hierarchy.Local{}, parallax.Layer{Hidden: true},
		tween.Move{}, tween.Turn{}, tween.Scale{}, tween.Tint{}, tween.Lifetime{Ticks: 9},
	} {
		s := newStage(t, 60)
		anim.Install(s.Engine)
		parallax.Install(s.Engine, s.sprites)
		manager := s.Runtime.Assets()
		manager.SetLog(slog.New(slog.DiscardHandler))
		for _, e := range []*engine.Engine{s.Engine, engine.New(s.Runtime, 1)} {
			e.World.Spawn(component)
			e.Frame()
		}
		part, _, _ := strings.Cut(fmt.Sprintf("%T", component), ".")
		if told := manager.Warnings(); len(told) != 1 || !strings.HasSuffix(told[0].Error(), part+".Install") || !strings.Contains(told[0].Error(), "#1 ") {
			t.Errorf("%T: told %v, want one warning, from the bare engine", component, told)
		}
	}
}
