package ship

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	// stampPackage holds the variables that turn a game's crash log on, and give its window an icon.
	stampPackage = runtimePackage + "/internal/packaged"
	// windowIconSide is small enough for any icon to fit on the command line that Windows allows.
	windowIconSide = 64
)

// contents returns the files of a platform's archive.
func (d Dist) contents(ctx context.Context, p platform, included []file) ([]file, error) {
	programs, err := p.identify(ctx, d.Packages)
	if err != nil {
		return nil, err
	}
	licenses, err := p.licenses(ctx, d.Packages)
	if err != nil {
		return nil, err
	}
	beside := slices.Concat(included, []file{{name: licensesName, data: licenses}})
	var files []file
	var firstGame *identity
	for _, id := range programs {
		id.title = strings.Join(strings.Fields(cmp.Or(d.Title, id.title)), " ")
		id.version = cmp.Or(d.Version, id.version)
		built, err := p.compile(ctx, id.sources, id.linkerFlags(p)...)
		if err != nil {
			return nil, err
		}
		program := built[0]
		switch {
		case !id.game:
			files = append(files, program)
		case p.isWindows():
			program.data, err = withWindowsResources(program.data, id)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", program.name, err)
			}
			files = append(files, program)
		case p.isMacOS():
			files = append(files, macApp(id, program, beside)...)
		default:
			files = append(files, program)
			files = append(files, linuxEntry(id)...)
		}
		if id.game && firstGame == nil {
			firstGame = &id
		}
	}
	switch {
	case firstGame == nil || p.isWindows():
	case p.isMacOS():
		beside = linksInto(firstGame.appName(), beside)
	default:
		beside = append(beside, addToMenuScript())
	}
	return append(files, beside...), nil
}

func (p platform) isMacOS() bool { return strings.HasPrefix(string(p), "darwin/") }

// linkerFlags returns the flags that make a game a packaged one. A tool needs none.
func (id identity) linkerFlags(p platform) []string {
	if !id.game {
		return nil
	}
	set := func(variable string, value []byte) string {
		return "-X=" + stampPackage + "." + variable + "=" + base64.StdEncoding.EncodeToString(value)
	}
	flags := []string{
		set("id", []byte(id.reverseDNS())), set("title", []byte(id.title)), set("version", []byte(id.version)),
		set("icon", id.icon.png(windowIconSide)),
	}
	if p.isWindows() {
		flags = append(flags, "-H=windowsgui")
	}
	return flags
}

var notInReverseDNS = regexp.MustCompile(`[^A-Za-z0-9.-]`)

// reverseDNS returns the name by which macOS and Linux desktops tell programs
// apart. For the package example.com/games/comet it is com.example.games.comet.
func (id identity) reverseDNS() string {
	parts := strings.Split(id.importPath, "/")
	host := strings.Split(parts[0], ".")
	slices.Reverse(host)
	if len(host) == 1 {
		host = []string{"game", host[0]}
	}
	if id.importPath == looseFiles {
		host[1] = id.name
	}
	return notInReverseDNS.ReplaceAllString(strings.Join(append(host, parts[1:]...), "."), "-")
}

var versionNumbers = regexp.MustCompile(`\d+(\.\d+){0,2}`)

// numericVersion returns the version where a system takes only numbers: "1.2" for "v1.2-beta".
func (id identity) numericVersion() string {
	return cmp.Or(versionNumbers.FindString(id.version), defaultVersion)
}
