//go:build !windows

package ebiten

import "github.com/hajimehoshi/ebiten/v2"

// isoKey is empty, because here Ebitengine reports the extra key of an ISO keyboard as it does any other.
type isoKey struct{}

func (*isoKey) collect(*devices) {}

func isoKeyLabel() string { return ebiten.KeyName(ebiten.KeyIntlBackslash) }
