package ship

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

const browser platform = "js/wasm"

var (
	//go:embed page.html
	page string
	//go:embed loader.js
	loader []byte
)

// Web writes a page that runs a main package into dir, and returns the size of
// the program's download. An empty title is the program's name.
func Web(ctx context.Context, pkg, title, dir string) (size int, err error) {
	if err := checkSite(dir); err != nil {
		return 0, err
	}
	programs, licenses, err := browser.build(ctx, []string{pkg})
	if err != nil {
		return 0, err
	}
	if len(programs) != 1 {
		return 0, fmt.Errorf("%s is %d programs, and a page runs one", pkg, len(programs))
	}
	root, err := browser.goRoot(ctx)
	if err != nil {
		return 0, err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return 0, err
	}
	// The loader expands the program itself, so that a host needs no set-up. The
	// name does not end in .gz, as some hosts would have the browser expand it first.
	var program bytes.Buffer
	compressed := gzip.NewWriter(&program)
	_, err = compressed.Write(programs[0].data)
	if err = errors.Join(err, compressed.Close()); err != nil {
		return 0, err
	}
	index := strings.NewReplacer(
		"{title}", html.EscapeString(cmp.Or(title, programs[0].name)),
		"{size}", strconv.Itoa(program.Len()),
		"{version}", fmt.Sprintf("%.8x", sha256.Sum256(bytes.Join([][]byte{program.Bytes(), support, loader}, nil))),
	).Replace(page)
	for _, f := range []file{
		{name: "game.bin", data: program.Bytes()},
		{name: "wasm_exec.js", data: support},
		{name: "loader.js", data: loader},
		licenses,
		{name: "index.html", data: []byte(index)},
	} {
		if err := f.save(dir); err != nil {
			return 0, err
		}
	}
	return program.Len(), nil
}

// pageFiles returns the names of the files that [Web] writes.
func pageFiles() []string {
	return []string{"index.html", "game.bin", "wasm_exec.js", "loader.js", licensesName}
}

// holdsOurPage reports whether the index.html in dir was written by [Web], of any release.
func holdsOurPage(dir string) bool {
	index, _ := os.ReadFile(filepath.Join(dir, "index.html")) // One that cannot be read is not known to be ours.
	return bytes.Contains(index, []byte(`data-program="game.bin?v=`))
}

// checkSite makes sure that the page can be written into dir, and would replace only an earlier page.
func checkSite(dir string) error {
	isOurs := holdsOurPage(dir)
	guard := vfs.Guard{MakesFolders: true}
	for _, name := range pageFiles() {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil && !isOurs {
			return fmt.Errorf("the page %w %s, which is not part of a page that sortie wrote; choose another folder, or remove the file", vfs.ErrOverwrite, path)
		}
		guard.Writes("the page's file", path)
	}
	return guard.Check()
}
