package rules

import "github.com/sortie/sortie/geom"

// Difficulty is how hard the game is.
type Difficulty uint8

// The difficulties. The zero value is the default.
const (
	Normal Difficulty = iota
	Easy
	Hard
)

// EnumNames returns the names that files use.
func (Difficulty) EnumNames() []string { return []string{"normal", "easy", "hard"} }

// tuning is all that a difficulty changes.
type tuning struct {
	lives int
	// shotSpeed scales the enemies' shots, and reload is the time between them in percent.
	shotSpeed float32
	reload    int
	// keepsArms costs a lost ship one level of its pod, and not all that it had.
	keepsArms bool
}

func (d Difficulty) tuning() tuning {
	switch d {
	case Easy:
		return tuning{lives: 5, shotSpeed: 0.8, reload: 150, keepsArms: true}
	case Hard:
		return tuning{lives: 3, shotSpeed: 1.25, reload: 65}
	default:
		return tuning{lives: 3, shotSpeed: 1, reload: 100}
	}
}

// shotSpeed returns the speed of an enemy's shot at the game's difficulty.
func (g *Game) shotSpeed(speed float32) float32 {
	return geom.Mul(speed, g.Session.Difficulty.tuning().shotSpeed)
}

// reload returns the ticks between an enemy's shots at the game's difficulty.
func (g *Game) reload(ticks int) int { return ticks * g.Session.Difficulty.tuning().reload / 100 }
