package runtime

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/runtime/driver"
)

// System reaches what lies around the game: the clipboard, and the web page that it runs in.
type System interface {
	// OnHidden adds a function that stores whatever the player must not lose. In a
	// browser it is called when the tab is hidden, when the page is closed or
	// reloaded, and when the browser takes the graphics away. No frame may follow,
	// and deferred calls do not run. The game may also go on, so expect many calls.
	//
	// store runs between frames: if one is held up, as by a file that has not
	// arrived, it runs when that frame is over. It may write to
	// vfs.UserDir, but must not draw, sleep or use the network. A desktop never
	// calls it, as the game always gets to return there. Call remove to take it off.
	OnHidden(store func()) (remove func())

	// SetClipboard puts text on the system's clipboard. A browser allows that only
	// within a few seconds of a click or key press. The error wraps
	// [errors.ErrUnsupported] unless Capabilities().Clipboard is set.
	SetClipboard(text string) error
	// ClipboardText returns the text on the system's clipboard. Call it when the player
	// presses Ctrl+V or Cmd+V: a browser tells a page only what was last pasted into it so.
	ClipboardText() (string, error)

	// Download gives the player a file through the browser's downloads, under the
	// last element of name. The error wraps [errors.ErrUnsupported] unless
	// Capabilities().Downloads is set.
	Download(name string, data []byte) error
}

type system struct {
	// clipboard and downloader are nil where the backend has none.
	clipboard  driver.Clipboard
	downloader driver.Downloader
	onHidden   []*func()
	// midFrame means that the game's state may be half changed. hiddenMidFrame means that onHidden waits for the frame's end.
	midFrame, hiddenMidFrame bool
}

func (s *system) init(d driver.Driver, info driver.Info) {
	if info.Clipboard {
		s.clipboard = d.(driver.Clipboard)
	}
	s.downloader, _ = d.(driver.Downloader)
	if page, ok := d.(driver.Page); ok {
		page.NotifyHidden(s.hide)
	}
}

func (s *system) OnHidden(store func()) (remove func()) {
	s.onHidden = append(s.onHidden, &store)
	return func() {
		s.onHidden = slices.DeleteFunc(s.onHidden, func(f *func()) bool { return f == &store })
	}
}

// hide may be called in the middle of a frame, as a browser delivers its events whenever the game waits for something.
func (s *system) hide() {
	s.hiddenMidFrame = s.midFrame
	if s.midFrame {
		return
	}
	// A function may remove itself.
	for _, store := range slices.Clone(s.onHidden) {
		(*store)()
	}
}

// leaveFrame says that the game is between frames, and so may be stored.
func (s *system) leaveFrame() {
	s.midFrame = false
	if s.hiddenMidFrame {
		s.hide()
	}
}

func (s *system) SetClipboard(text string) error {
	if s.clipboard == nil {
		return fmt.Errorf("copy to the clipboard: %w", errors.ErrUnsupported)
	}
	if err := s.clipboard.SetClipboard(text); err != nil {
		return fmt.Errorf("copy to the clipboard: %w", err)
	}
	return nil
}

func (s *system) ClipboardText() (string, error) {
	if s.clipboard == nil {
		return "", fmt.Errorf("read the clipboard: %w", errors.ErrUnsupported)
	}
	text, err := s.clipboard.ClipboardText()
	if err != nil {
		return "", fmt.Errorf("read the clipboard: %w", err)
	}
	return text, nil
}

func (s *system) Download(name string, data []byte) error {
	if s.downloader == nil {
		return fmt.Errorf("download %s: %w outside a browser", name, errors.ErrUnsupported)
	}
	s.downloader.Download(path.Base(strings.ReplaceAll(name, `\`, "/")), data)
	return nil
}
