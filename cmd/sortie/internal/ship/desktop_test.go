package ship

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

func TestOnlyTheGameIsAGame(t *testing.T) {
	found, err := platform("windows/amd64").identify(t.Context(), []string{"../../../rtype", "../../../sortie", "../../../igxi"})
	if err != nil {
		t.Fatal(err)
	}
	games := slices.DeleteFunc(found, func(id identity) bool { return !id.game })
	if len(games) != 1 || games[0].title != "Ember Lance" || games[0].version == defaultVersion || games[0].icon.picture.Rect.Dx() != 64 {
		t.Errorf("found %d games, want Ember Lance alone, with its version and icon", len(games))
	}
}

func TestWindowsResourcesAreReproducibleAndAProgramsOwnStay(t *testing.T) {
	programs, err := platform("windows/amd64").compile(t.Context(), []string{"./testdata/tiny"})
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := monogram("Tiny")
	if err != nil {
		t.Fatal(err)
	}
	stamp := func(program []byte, title string) []byte {
		stamped, err := withWindowsResources(program, identity{name: "tiny", title: title, version: "1.0", icon: drawn})
		if err != nil {
			t.Fatal(err)
		}
		return stamped
	}
	first := stamp(programs[0].data, "Own")
	if !bytes.Equal(first, stamp(programs[0].data, "Own")) {
		t.Error("two builds differ")
	}
	resources, err := winres.LoadFromEXE(bytes.NewReader(stamp(first, "Other")))
	if err != nil {
		t.Fatal(err)
	}
	info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	if err != nil {
		t.Fatal(err)
	}
	if name := (*info.Table()[version.LangDefault])[version.ProductName]; name != "Own" {
		t.Errorf("the product's name became %q", name)
	}
}

func TestAFileAndAFolderCannotShareAName(t *testing.T) {
	if name, found := clash([]file{{name: "Share"}, {name: "share.txt"}, {name: "share/icons/a.png"}}); name != "share" || !found {
		t.Errorf("got %q, %v", name, found)
	}
}
