package ship

import (
	_ "embed"
	"fmt"
	"strings"
)

// addToMenu is a script that installs the desktop entries of the folder that it lies in.
//
//go:embed add-to-menu.sh
var addToMenu []byte

// linuxEntry returns a game's desktop entry and icon, laid out as under /usr, where a distribution's package would put them.
func linuxEntry(id identity) []file {
	name := id.reverseDNS()
	entry := fmt.Appendf(nil, `[Desktop Entry]
Type=Application
Name=%s
Exec="%s"
Icon=%s
StartupWMClass=%[3]s
Categories=Game;
Terminal=false
`, strings.ReplaceAll(id.title, `\`, `\\`), id.name, name)
	return []file{
		{name: "share/applications/" + name + ".desktop", data: entry},
		{name: "share/icons/hicolor/256x256/apps/" + name + ".png", data: id.icon.png(256)},
	}
}

func addToMenuScript() file { return file{name: "add-to-menu.sh", data: addToMenu, executable: true} }
