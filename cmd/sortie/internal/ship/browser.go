package ship

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/cmd/sortie/internal/ship/wasm"
)

// buildForBrowser is [platform.build] for the web, where every byte is waited for: it makes the programs as small as it can.
func buildForBrowser(ctx context.Context, packages []string, extraFlags ...string) (programs []file, licenses file, err error) {
	dir, err := os.MkdirTemp("", "sortie-web-")
	if err != nil {
		return nil, file{}, err
	}
	defer os.RemoveAll(dir)
	flags, err := browser.deadCodeFlags(ctx, packages, dir)
	if err != nil {
		return nil, file{}, err
	}
	out := filepath.Join(dir, "out") + string(os.PathSeparator)
	common := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out}
	if _, err := browser.goTool(ctx, slices.Concat(common, flags, extraFlags, []string{"--"}, packages)...); err != nil {
		return nil, file{}, err
	}
	built, err := listTree(out, "")
	if err != nil {
		return nil, file{}, err
	}
	programs, err = readSources(built)
	if err != nil {
		return nil, file{}, err
	}
	for i, program := range programs {
		programs[i].data, err = wasm.Shrink(program.data)
		if err != nil {
			return nil, file{}, fmt.Errorf("%s: %w", program.name, err)
		}
	}
	text, err := browser.licenses(ctx, packages)
	return programs, file{name: licensesName, data: text}, err
}
