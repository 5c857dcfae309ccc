package main

import (
	"io/fs"
	"log/slog"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/mods"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/runtime"
)

// launch is all that is known before the window opens.
type launch struct {
	options
	files   fs.FS
	mod     *mods.Mod // nil without -assets
	profile *profile.Profile
	log     *slog.Logger
}

// prepare mounts the game's data, and reads the player's settings from user, which may be nil.
func prepare(opts options, user vfs.WriteFS) (launch, error) {
	l := launch{options: opts, files: data(), log: slog.Default()}
	if opts.assets != "" {
		mod, err := mods.Open(l.files, opts.assets)
		if err != nil {
			return l, err
		}
		l.mod = mod
		l.files = mod.Files
	}
	if opts.scripted() {
		l.profile = profile.OpenAsGuest(user)
	} else {
		l.profile = profile.Open(user)
	}
	return l, nil
}

func (l launch) config() runtime.Config {
	screen := l.profile.Settings.Screen
	return runtime.Config{
		Title: title, Files: l.files, HotReload: l.mod != nil, Log: l.log,
		NoVSync: l.uncapped || !screen.VSync, Fullscreen: screen.Fullscreen && !l.uncapped,
		Width: rules.ScreenWidth, Height: rules.ScreenHeight,
		WindowWidth: 2 * rules.ScreenWidth, WindowHeight: 2 * rules.ScreenHeight,
	}
}
