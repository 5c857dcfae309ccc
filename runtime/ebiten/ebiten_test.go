package ebiten_test

import (
	"testing"

	"github.com/sortie/sortie/runtime/ebiten"
	"github.com/sortie/sortie/testrig/desktoptest"
)

func TestConformance(t *testing.T) { desktoptest.Test(t, ebiten.Run) }

func TestLayout(t *testing.T) { desktoptest.TestLayout(t, ebiten.Run) }

func TestHost(t *testing.T) { desktoptest.TestHost(t, "ebiten") }
