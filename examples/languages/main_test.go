//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/runtime/input"
)

func TestSwitchingToArabic(t *testing.T) {
	g := enginetest.New(t, config)
	g.Run(run)
	g.Step(1)
	g.Tap(input.KeySpace)
	g.Tap(input.KeyArrowUp)
	g.Tap(input.KeyArrowUp)
	g.CheckPicture("picture.png")
}

func TestTheTranslationsAreComplete(t *testing.T) {
	m := assets.NewManager(files)
	defer m.Close()
	for _, tag := range []string{"en", "ar", "ja"} {
		if problems, err := locale.Check(m, "text/"+tag+locale.Suffix); err != nil || len(problems) > 0 {
			t.Error(err, problems)
		}
	}
}
