package ship

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestLaterPartsComeFromTheSource(t *testing.T) {
	const head = "package main\nimport (\"embed\"; dl \"" + downloadPackage + "\")\n" +
		"var (\n//go:embed all:data \"x y.txt\"\nfiles embed.FS\n//go:embed data/icon.png\nicon []byte\n)\nconst music = `data/music`\nvar pattern = music\n"
	for arguments, want := range map[string]string{
		`files, music + "/b.opus", music`:          "[[b.opus] [a.opus]]",
		`files, "data !data/music/a.* x*"`:         "[[b.opus x y.txt]]", // but not the icon or the font, which are read directly
		`files, "data/music", "data/*/a.*"`:        "[[a.opus b.opus]]",
		`files, music), dl.Later(files, "x* data"`: "[[a.opus b.opus] [x y.txt]]",
		`files, "music"`:                           `main.go:11:11: download.Later: "music" matches no embedded file`,
		`files, "data/["`:                          "matches no embedded file",
		`files, pattern`:                           "pattern must be a constant",
		`files, []string{"data"}...`:               "must be a constant",
		`other.Files, "data"`:                      "other.Files must be a go:embed variable of this package",
	} {
		pkg := embeddingPackage{
			mainPackage: packageOf(t, map[string]string{"main.go": head + "var _ = f(dl.Later(" + arguments + "))"}),
			Imports:     []string{downloadPackage},
			EmbedFiles:  []string{"data/font/f.ttf", "data/icon.png", "data/music/a.opus", "data/music/b.opus", "x y.txt"},
		}
		font := embeddingPackage{mainPackage: mainPackage{Dir: filepath.Join(pkg.Dir, "data", "font")}, EmbedFiles: []string{"f.ttf"}}
		parts, err := partsOfProgram([]embeddingPackage{font, pkg}, t.TempDir())
		for _, part := range parts {
			for i, path := range part {
				part[i] = filepath.Base(path)
			}
		}
		if got := fmt.Sprint(parts, err); !strings.Contains(got, want) {
			t.Errorf("Later(%s) gives %s, want %s", arguments, got, want)
		}
	}
}
