package runtime_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sortie/sortie/runtime/input"
)

func TestOnHidden(t *testing.T) {
	rt, device, _ := start(t)
	var calls []string
	var removeFirst func()
	removeFirst = rt.OnHidden(func() {
		calls = append(calls, "first")
		removeFirst()
	})
	rt.OnHidden(func() { calls = append(calls, "second") })
	device.Hide()
	device.Hide()
	if want := []string{"first", "second", "second"}; !slices.Equal(calls, want) {
		t.Errorf("the calls were %v, want %v", calls, want)
	}
}

// In a browser, a tick that reads a file which has not arrived lets the page's events through.
func TestOnHiddenWaitsForTheEndOfAFrame(t *testing.T) {
	rt, device, _ := start(t)
	calls := 0
	rt.OnHidden(func() { calls++ })
	rt.PollEvents()
	device.Hide()
	if calls != 0 {
		t.Error("the game was stored in the middle of a frame")
	}
	for range 2 {
		rt.UpdateWindow()
		rt.PollEvents()
	}
	if calls != 1 {
		t.Errorf("after the frame, the game has been stored %d times", calls)
	}
}

func TestClipboardAndDownloadsFollowTheCapabilities(t *testing.T) {
	rt, device, _ := start(t)
	err := rt.SetClipboard("invité")
	if err != nil || device.Clipboard() != "invité" || !rt.Capabilities().Clipboard {
		t.Errorf("the clipboard holds %q: %v", device.Clipboard(), err)
	}
	err = rt.Download("a.json", nil)
	if !errors.Is(err, errors.ErrUnsupported) || rt.Capabilities().Downloads {
		t.Errorf("a download outside a browser gives %v", err)
	}
}

func TestOnlyThePlayerLeavingFullscreenIsAnEvent(t *testing.T) {
	rt, device, _ := start(t)
	left := func() bool {
		rt.PollEvents()
		return slices.Contains(rt.Events(), input.Event{Kind: input.FullscreenLeft})
	}
	rt.SetFullscreen(true)
	device.LeaveFullscreen()
	if !left() || rt.IsFullscreen() || device.Window().Fullscreen {
		t.Error("the player's leaving was missed")
	}
	rt.SetFullscreen(true)
	if left() || !rt.IsFullscreen() {
		t.Error("the player's leaving was reported twice")
	}
	rt.SetFullscreen(false)
	device.LeaveFullscreen()
	if left() {
		t.Error("the game's own leaving was reported")
	}
}
