package runtime_test

import (
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime"
)

func TestTheManagerHasEveryBuiltInLoader(t *testing.T) {
	rt, _, _ := start(t)
	loaders := rt.Assets().Loaders()
	must(assets.LoaderFor[assets.Font](loaders))
	must(assets.LoaderFor[assets.Sound](loaders))
	must(assets.LoaderFor[assets.Music](loaders))
	must(assets.LoaderFor[assets.TileMap](loaders))
}

func TestAReplacedLoaderStaysReplaced(t *testing.T) {
	rt, _, _ := start(t)
	assets.Register(rt.Assets().Loaders(), func(*assets.Context) (*assets.Sound, error) { return &assets.Sound{}, nil })
	if _, err := rt.LoadSound("a.png"); err != nil {
		t.Errorf("the game's own loader was not used: %v", err)
	}
}

func TestMarkupCanLoadTheFirstFont(t *testing.T) {
	rt, _, _ := start(t)
	style := runtime.TextStyle{Size: 20, Markup: true}
	plain := rt.MeasureText("iiii", style)
	mono := rt.MeasureText("[font=mono.ttf]iiii[/font]", style)
	if mono.X < 2*plain.X {
		t.Errorf("the text is %v wide in the monospaced font, and %v without", mono.X, plain.X)
	}
}
