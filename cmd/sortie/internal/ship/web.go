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
		{name: "game.bin", data: program.Bytes()}, {name: "wasm_exec.js", data: support}, {name: "loader.js", data: loader},
		licenses, {name: "index.html", data: []byte(index)},
	} {
		if err := f.save(dir); err != nil {
			return 0, err
		}
	}
	return program.Len(), nil
}
