//go:build !js && !windows && !darwin

package locale

import (
	"testing"

	"github.com/sortie/sortie/runtime"
)

// windowed is a headless runtime that passes for one with a player.
type windowed struct{ *runtime.Runtime }

func (windowed) Capabilities() runtime.Capabilities { return runtime.Capabilities{Backend: "ebiten"} }

func TestTheEnvironmentChoosesTheLanguage(t *testing.T) {
	for _, c := range []struct{ language, all, lang, want string }{
		{"", "", "ru_RU.UTF-8", "ru"},
		{"", "pt_BR.UTF-8", "ru_RU.UTF-8", "pt-BR"},
		{"ja:ar", "", "ru_RU.UTF-8", "ar"},
		{"", "", "C.UTF-8", "en"},
	} {
		t.Setenv("LANGUAGE", c.language)
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", c.lang)
		test, rt := open(t, gameFiles(), "")
		game, err := Load(windowed{rt}, "text")
		if err != nil || game.Language().Tag != c.want || test.Language().Tag != "en" {
			t.Errorf("%+v: a game gets %v and a test %v: %v", c, game.Language(), test.Language(), err)
		}
	}
}
