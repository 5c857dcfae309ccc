package main

import (
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/mods"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/runtime"
)

// launch is all that is known before the window opens.
type launch struct {
	options
	files              fs.FS
	mod                *mods.Mod // nil without -assets
	profile            *profile.Profile
	log                *slog.Logger
	stderr             io.Writer
	hostRoom, joinRoom room.Dialer
	// link, if set, is a link to play over in place of the room of -host or -join, such as a simulated one.
	link netplay.Link
}

// prepare checks the files of the command line, mounts the game's data, and reads the
// player's settings. User may be nil, and userErr then says why, if the player should be told.
func prepare(opts options, user *vfs.Stack, userErr error) (launch, error) {
	l := launch{options: opts, files: data(), log: slog.Default(), stderr: os.Stderr, hostRoom: room.Host, joinRoom: room.Join}
	if err := opts.checkFiles(user); err != nil {
		return l, err
	}
	if opts.web != "" {
		if _, err := os.Stat(filepath.Join(opts.web, "index.html")); err != nil {
			return l, fmt.Errorf("-web needs a folder that `sortie web` has written: %w", err)
		}
	}
	if opts.assets != "" {
		mod, err := mods.Open(l.files, opts.assets)
		if err != nil {
			return l, err
		}
		l.mod = mod
		l.files = mod.Files
	}
	var store vfs.WriteFS
	if user != nil {
		store = user
	}
	switch {
	case opts.scripted():
		l.profile = profile.OpenAsGuest(store)
	case userErr != nil:
		l.profile = profile.OpenWithoutStorage(userErr)
	default:
		l.profile = profile.Open(store)
	}
	return l, nil
}

func (l launch) config() runtime.Config {
	screen := l.profile.Settings.Screen
	return runtime.Config{
		Title: title, Files: l.files, HotReload: l.mod != nil, Log: l.log,
		NoVSync: l.runsFlatOut() || !screen.VSync, Fullscreen: screen.Fullscreen && !l.uncapped,
		Width: rules.ScreenWidth, Height: rules.ScreenHeight,
		WindowWidth: 2 * rules.ScreenWidth, WindowHeight: 2 * rules.ScreenHeight,
		MaxAtlasImage: 512,
	}
}
