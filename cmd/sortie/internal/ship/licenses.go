package ship

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenseName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)(-[\w-]+)?(\.(md|txt))?$`)

// goFonts is the folder of the packages that hold the Go fonts, whose terms are in a README beside them.
const goFonts = "golang.org/x/image/font/gofont"

type listedPackage struct {
	ImportPath, Dir string
	Module          *struct {
		Path string
		Main bool
	}
}

// licenses joins the licence files in the folder of each linked package, and in those above it in its module.
func (p platform) licenses(ctx context.Context, packages []string) ([]byte, error) {
	root, err := p.goRoot(ctx)
	if err != nil {
		return nil, err
	}
	listing, err := p.goTool(ctx, append([]string{"list", "-deps", "-json=ImportPath,Dir,Module", "--"}, packages...)...)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{"go.dev (the runtime and standard library)": filepath.Join(root, "LICENSE")} // heading -> file
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var pkg listedPackage
		if err := packages.Decode(&pkg); err != nil {
			return nil, err
		}
		if err := pkg.findLicenses(sources); err != nil {
			return nil, err
		}
	}
	out := []byte("The licences of the code that is linked into these programs.\n")
	for _, heading := range slices.Sorted(maps.Keys(sources)) {
		text, err := os.ReadFile(sources[heading])
		if errors.Is(err, fs.ErrNotExist) {
			text = []byte("This came with no licence file. See its source for its terms.")
		} else if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "\n==== %s ====\n\n%s\n", heading, bytes.TrimSpace(text))
	}
	return out, nil
}

func (pkg listedPackage) findLicenses(sources map[string]string) error {
	if pkg.Module == nil {
		return nil
	}
	if path.Dir(pkg.ImportPath) == goFonts {
		sources[goFonts] = filepath.Join(pkg.Dir, "..", "ttfs", "README")
	}
	found := pkg.Module.Main // One's own code needs no licence.
	for name, dir := pkg.ImportPath, pkg.Dir; strings.HasPrefix(name, pkg.Module.Path) && name != "."; name, dir = path.Dir(name), filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenseName.MatchString(entry.Name()) {
				sources[name+"/"+entry.Name()] = filepath.Join(dir, entry.Name())
				found = true
			}
		}
	}
	if !found {
		sources[pkg.Module.Path] = ""
	}
	return nil
}
